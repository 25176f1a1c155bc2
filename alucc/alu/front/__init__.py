"""ALU code as it is written: its syntax, its errors and its meaning."""
