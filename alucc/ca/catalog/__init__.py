"""Rules that go by a name: bundled files and rulestrings."""
