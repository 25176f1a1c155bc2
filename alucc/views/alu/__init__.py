"""Explanations of ALU programs, for the terminal."""
