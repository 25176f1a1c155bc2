"""Code that generated modules carry. It is spliced into them, and never imported."""
