"""Grids on the screen: in a notebook, and in the terminal."""
