"""The back end whose kernels Numba compiles."""
