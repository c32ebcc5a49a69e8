"""Shares a batch out among threads. The loop releases the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise


class Threads:
    """The caller's own, and some more that start when they are first needed."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._others: tuple[int, ThreadPoolExecutor] | None = (
            None  # With the process that has them.
        )

    def share(self, size: int, work: Callable[[int, int], int]) -> int:
        """The sum of `work(start, stop)` over a slice for each thread."""
        if (parts := min(self.count, size)) <= 1:
            return work(0, size)
        if self._others is None or self._others[0] != os.getpid():  # No thread survives a fork.
            self._others = os.getpid(), ThreadPoolExecutor(self.count - 1, "sbg-env")
        cuts = [size * part // parts for part in range(parts + 1)]
        others = [self._others[1].submit(work, *part) for part in pairwise(cuts[1:])]
        return work(0, cuts[1]) + sum(part.result() for part in others)

    def close(self) -> None:
        if self._others is not None and self._others[0] == os.getpid():
            self._others[1].shutdown()
        self._others = None
