"""The integer rewrite rules, by topic. Z3 proves each of them in the tests."""
