"""The files that hold grids."""
