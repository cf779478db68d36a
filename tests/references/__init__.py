"""Independent checks and measurements that the tests make briefly and the benchmarks make at length.

Import it as `tests.references` everywhere: numba's cache loads a kernel's module by the name that it had
when it was compiled.
"""
