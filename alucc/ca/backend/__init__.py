"""From kernels to a module, in one of two ways."""
