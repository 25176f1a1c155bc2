"""Grids and their runs as PNG and GIF files."""

# Milliseconds from one frame of an animation to the next.
DEFAULT_DELAY = 80
