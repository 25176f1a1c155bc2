"""What the commands do with ALU code."""
