"""What every generated module holds after its kernels, on either back end."""
