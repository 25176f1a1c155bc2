"""What the python back end copies into its modules."""
