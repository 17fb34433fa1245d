"""Splits a restore into batches, with a pause in which phones get the database and the CPU."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

BATCH_SECONDS, PAUSE_SECONDS = 0.1, 0.02

Item = TypeVar("Item")


def batches(items: Iterable[Item]) -> Iterator[Iterator[Item]]:
    """Each gives items until its time is up."""
    rest = iter(items)
    for number, first in enumerate(rest):
        if number:
            time.sleep(PAUSE_SECONDS)
        yield _until_time_is_up(chain([first], rest))


def _until_time_is_up(items: Iterator[Item]) -> Iterator[Item]:
    deadline = time.monotonic() + BATCH_SECONDS
    for item in items:
        yield item
        if time.monotonic() > deadline:
            return
