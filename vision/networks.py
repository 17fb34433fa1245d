"""What `vision` asks of whoever runs its networks."""

from enum import StrEnum
from typing import Protocol

from vision.geometry import Floats


class Network(StrEnum):
    DETECTOR = "detector"
    CORNERS = "corners"
    READER = "reader"


class Networks(Protocol):
    def run(self, network: Network, batch: Floats) -> list[Floats]:
        """The network's outputs, in their order."""
