"""Grid files, the space that a grid lives in, and stepping it there."""
