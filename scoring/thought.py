"""Long thinking pauses after each small step, so that a host can answer a tap in between."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Thought: TypeAlias = Generator[None, None, Result]


def concluded(thought: Thought[Result]) -> Result:
    try:
        while True:
            next(thought)
    except StopIteration as end:
        result: Result = end.value
        return result
