"""What worlds run on: the boards that hold their cells, and the choice among them."""
