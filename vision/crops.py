"""Cuts straightened cards out of a photo. Training and inference both call this."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np

from vision.geometry import UNIT_SQUARE, Pixels, Quad, axes, flipped, homography, project
from vision.picture import Picture

MAX_SUPERSAMPLING = 2
CLEAN_SHRINK = 1.3  # How much a bilinear warp can shrink a picture before it aliases.


@dataclass(frozen=True)
class Frame:
    """A crop's size in pixels, and the share of it left free on each side of the quad."""

    width: int
    height: int
    margin: float

    @cached_property
    def inner(self) -> Quad:
        """Where the quad's corners land in the crop."""
        shrunk = self.margin + UNIT_SQUARE * (1 - 2 * self.margin)
        return np.asarray(shrunk * (self.width, self.height), np.float32)

    def cut(self, picture: Picture, quad: Quad) -> Pixels:
        # Warping straight to the crop's size would alias the thin strokes of an index.
        shrink = float((np.linalg.norm(axes(quad), axis=1) / (self.inner[2] - self.inner[0])).max())
        while (factor := max(1, round(shrink / CLEAN_SHRINK))) > MAX_SUPERSAMPLING:
            picture, quad, shrink = picture.half, quad / 2, shrink / 2
        to_crop = homography(quad - 0.5, self.inner * factor - 0.5)
        crop = picture.warped(to_crop, (self.width * factor, self.height * factor))
        return (crop.half if factor > 1 else crop).rgb


CORNER_FRAME = Frame(64, 64, margin=0.19)
FACE_FRAME = Frame(64, 96, margin=0.05)


class Corner(Enum):
    """Each is an order of a card's corners: itself, then across the card, and on round it."""

    TOP_LEFT = 0, 1, 2, 3
    BOTTOM_RIGHT = 2, 3, 0, 1
    TOP_RIGHT = 1, 0, 3, 2
    BOTTOM_LEFT = 3, 2, 1, 0


USUAL_CORNERS = Corner.TOP_LEFT, Corner.BOTTOM_RIGHT
SPARE_CORNERS = Corner.TOP_RIGHT, Corner.BOTTOM_LEFT  # Only some decks have an index there.


@dataclass(frozen=True)
class CornerView:
    """A crop of a card's corner. It spans these shares of the card's width and of its length."""

    frame: Frame
    start: float  # Below zero, to take in a little of the table.
    end: float

    def part(self, card: Quad, corner: Corner) -> Quad:
        """The part of the photo to cut, so that an index in that corner stands upright."""
        shares = self.start + UNIT_SQUARE * (self.end - self.start)
        part = project(homography(UNIT_SQUARE, card[list(corner.value)]), shares)
        return flipped(part) if corner in SPARE_CORNERS else part

    def cut(self, picture: Picture, card: Quad, corner: Corner) -> Pixels:
        return self.frame.cut(picture, self.part(card, corner))


INDEX_VIEW = CornerView(Frame(64, 96, margin=0), -0.055, 0.36)
LETTER_VIEW = CornerView(Frame(48, 64, margin=0), -0.04, 0.26)  # Leaves the figure out.
