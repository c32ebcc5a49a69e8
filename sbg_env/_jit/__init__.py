"""What compiled code is made with. Nothing outside this package imports Numba."""
