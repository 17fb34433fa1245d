"""Runs a search in short slices between taps, outside any transaction."""

import time
from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import Generic

from scoring.incremental import Incremental, Result

SLICE_SECONDS = 0.15


class Search(Generic[Result]):
    def __init__(self, steps: Incremental[Result]) -> None:
        self._steps, self._lock = steps, Lock()  # Two tabs may ask at once.
        self._result: Result | None = None

    def run_slice(self) -> Result | None:
        """`None` while it is unfinished."""
        with self._lock:
            deadline = time.monotonic() + SLICE_SECONDS
            try:
                while self._result is None and time.monotonic() < deadline:
                    next(self._steps)
            except StopIteration as end:
                self._result = end.value
            return self._result


def resumable(steps: Callable[..., Incremental[Result]]) -> Callable[..., Search[Result]]:
    """The same arguments give the same search, so that a slice goes on where the last stopped."""
    return lru_cache(8)(lambda *arguments: Search(steps(*arguments)))
