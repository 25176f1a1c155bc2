"""Decides whether two programs do the same, by a proof or a witness."""
