"""The back end that needs only the standard library."""
