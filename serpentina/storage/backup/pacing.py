"""A restore works in turns, and phones get the database and the interpreter between them."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

TURN_SECONDS, PAUSE_SECONDS = 0.1, 0.02

Item = TypeVar("Item")


def turns(items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """Each gives items until its time is up, and a pause comes before the next."""
    rest = iter(items)
    for number, first in enumerate(rest):
        if number:
            time.sleep(PAUSE_SECONDS)
        yield _for_one_turn(chain([first], rest))


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """For a loop of many small reads, which can keep Python's lock from other threads."""
    return chain.from_iterable(turns(items))


def _for_one_turn(items: Iterator[Item]) -> Iterator[Item]:
    deadline = time.monotonic() + TURN_SECONDS
    for item in items:
        yield item
        if time.monotonic() > deadline:
            return
