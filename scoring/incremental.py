"""Searches that can be paused. Each is a generator that yields after every small step.

The app runs one for a moment and then answers waiting taps, since a browser has no threads for it.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Incremental: TypeAlias = Generator[None, None, Result]


def run_to_end(search: Incremental[Result]) -> Result:
    try:
        while True:
            next(search)
    except StopIteration as end:
        result: Result = end.value
        return result
