"""Decoded pixels, and the two ways in which they are resampled."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from vision.errors import PhotoError, PhotoProblem
from vision.geometry import Floats, Pixels

WORKING_SIDE = 1900  # Larger photos shrink by a whole factor, but never below this long side.
MEGA = 1_000_000
MAX_MEGABYTES = 150
MIN_SIDE, MAX_ELONGATION = 64, 20

Size = tuple[int, int]  # Width and height.


def working_size(size: Size, kind: str, megapixels: int) -> Size:
    """What to decode a photo at. It is refused if it has more than `megapixels`, or too few."""
    width, height = size
    if width * height > megapixels * MEGA:
        raise PhotoError(PhotoProblem.TOO_MANY_PIXELS, format=kind, limit=megapixels)
    if min(size) < MIN_SIDE or min(size) * MAX_ELONGATION < max(size):
        raise PhotoError(PhotoProblem.PHOTO_TOO_SMALL, width=width, height=height)
    shrink = max(1, max(size) // WORKING_SIDE)
    return width // shrink, height // shrink


@dataclass(frozen=True, eq=False)
class Picture(ABC):
    pixels: Pixels  # RGB, perhaps with a fourth channel that means nothing.
    scale: float = 1  # The file's pixels to one of these.

    @abstractmethod
    def warped(self, to_result: Floats, size: Size) -> Self:
        """Bilinear, repeating the border. The homography maps pixel centres."""

    @abstractmethod
    def averaged(self, size: Size) -> Self:
        """Each new pixel is the mean of what it covers."""

    @property
    def size(self) -> Size:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def rgb(self) -> Pixels:
        return self.pixels[..., :3]

    @cached_property
    def half(self) -> Self:
        """Averaging by halves is several times faster than by an odd ratio."""
        width, height = (max(1, side // 2) for side in self.size)
        return self.part(0, 0, 2 * width, 2 * height).averaged((width, height))

    def part(self, left: int, top: int, right: int, bottom: int) -> Self:
        return replace(self, pixels=self.pixels[top:bottom, left:right])

    def shrunk(self, size: Size) -> Self:
        can_halve = all(own >= 2 * wanted for own, wanted in zip(self.size, size, strict=True))
        return self.half.shrunk(size) if can_halve else self.averaged(size)
