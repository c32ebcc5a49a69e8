"""The only code that leans on Numba's internals. It saves time, and changes no result.

docs/performance.md has what each part gains. Import them only if they are `IN_USE`.
"""

import os

import numba

_KNOWN = numba.__version__.startswith("0.68.")
IN_USE: bool = _KNOWN and not numba.config.DISABLE_JIT and os.getenv("SBG_STOCK_NUMBA") != "1"
