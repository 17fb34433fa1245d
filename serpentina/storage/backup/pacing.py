"""A restore works in turns, and phones get the database and the interpreter between them."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

TURN_SECONDS, PAUSE_SECONDS = 0.1, 0.02

Item = TypeVar("Item")


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """For a loop of many small reads, which can keep Python's lock from other threads."""
    deadline = time.monotonic() + TURN_SECONDS
    for item in items:
        if time.monotonic() > deadline:
            time.sleep(PAUSE_SECONDS)
            deadline = time.monotonic() + TURN_SECONDS
        yield item
