"""Asks the processor to fetch memory early, since a batch is far larger than its caches."""

from typing import Any

from sbg_env._jit.decorators import instruction, kernel
from sbg_env._jit.records import LINE

_MOST = 192  # Lines at a time; more would only wait their turn.


@instruction
def prefetch_line(rows: Any, offset: int) -> None:
    """Only a hint, so it may do nothing."""


@kernel
def prefetch(rows: Any) -> None:
    for offset in range(0, min(rows.nbytes, _MOST * LINE), LINE):
        prefetch_line(rows, offset)


@kernel
def prefetch_starts(rows: Any, lines: int) -> None:
    """Only the first few lines of each row."""
    for row in range(min(len(rows), _MOST // lines)):
        for line in range(lines):
            prefetch_line(rows, row * rows.itemsize + line * LINE)
