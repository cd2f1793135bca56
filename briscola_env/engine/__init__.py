"""Many games at once: the rules and the encoding, compiled by Numba."""
