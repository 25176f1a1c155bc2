"""From the syntax tree to a small graph, and what can be read off that graph."""
