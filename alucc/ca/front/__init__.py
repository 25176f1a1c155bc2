"""Rules as they are written: their syntax, their errors and their meaning."""
