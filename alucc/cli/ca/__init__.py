"""What the commands do with automata."""
