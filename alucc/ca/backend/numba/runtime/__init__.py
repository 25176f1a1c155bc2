"""What the numba back end copies into its modules. Worlds use it as it is."""
