"""The project's use of numba: kernels, their cache, and classes that compiled code can read."""
