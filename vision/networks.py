"""What `vision` asks of whoever runs its networks."""

from collections.abc import Coroutine, Iterable
from enum import IntEnum, StrEnum
from typing import Any, Protocol, TypeVar

from vision.geometry import Floats

Result = TypeVar("Result")


class Network(StrEnum):
    DETECTOR = "detector"
    CORNERS = "corners"
    FACE = "face"
    INDEX = "index"
    LETTER = "letter"


class FaceKind(IntEnum):
    """What the face network takes a crop for."""

    UPRIGHT = 0
    SIDEWAYS = 1
    FOREIGN = 2  # A card with other suits than the French ones.
    NO_CARD = 3  # Jokers, backs and cards past reading too.


class Networks(Protocol):
    async def run(self, network: Network, inputs: Iterable[Floats]) -> list[Floats]:
        """The network's outputs in their order, each with a row for each input.

        A browser can only give them later, but starts on the first inputs while more are cut.
        """


def finished(coroutine: Coroutine[Any, Any, Result]) -> Result:
    """For networks that answer at once. Unlike `asyncio.run`, it works inside an event loop too."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise RuntimeError("These networks answer later, so they need an event loop.")
