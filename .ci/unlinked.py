"""A pytest plugin for .ci/lowest: stock Numba compiles each kernel once, and calls it by name.

Left alone, it optimises every kernel again inside each caller, which takes a quarter of an hour.
Code that is made this way works only in its own process, so its cache must be thrown away.
"""

from numba.core.codegen import CPUCodeLibrary

CPUCodeLibrary.add_linking_library = lambda self, library: library._ensure_finalized()
CPUCodeLibrary._verify_declare_only_symbols = lambda self: None
