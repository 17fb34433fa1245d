"""Cuts straightened cards out of a photo. Training and inference both call this."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.geometry import UNIT_SQUARE, Pixels, Quad, axes, homography

MAX_SUPERSAMPLING = 4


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

    def cut(self, photo: Pixels, quad: Quad) -> Pixels:
        # Warping straight to the crop's size would alias the thin strokes of an index.
        shrink = np.linalg.norm(axes(quad), axis=1) / (self.inner[2] - self.inner[0])
        factor = int(np.clip(round(float(shrink.max())), 1, MAX_SUPERSAMPLING))
        crop = cv2.warpPerspective(
            photo,
            homography(quad - 0.5, self.inner * factor - 0.5),
            (self.width * factor, self.height * factor),
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.resize(crop, (self.width, self.height), interpolation=cv2.INTER_AREA)


CORNER_FRAME = Frame(64, 64, margin=0.19)
READER_FRAME = Frame(128, 192, margin=0.05)
