"""Grids as pictures and animations."""
