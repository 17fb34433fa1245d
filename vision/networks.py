"""What `vision` asks of whoever runs its networks."""

from enum import IntEnum, StrEnum
from typing import Protocol

from vision.geometry import Floats


class Network(StrEnum):
    DETECTOR = "detector"
    CORNERS = "corners"
    FACE = "face"
    INDEX = "index"


class FaceKind(IntEnum):
    """What the face network takes a crop for."""

    UPRIGHT = 0
    SIDEWAYS = 1
    FOREIGN = 2  # A card with other suits than the French ones.
    NO_CARD = 3  # Jokers, backs and cards past reading too.


class Networks(Protocol):
    def run(self, network: Network, batch: Floats) -> list[Floats]:
        """The network's outputs, in their order."""
