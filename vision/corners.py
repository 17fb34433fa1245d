"""Moves a rough box to a card's true corners, since a card in perspective is no rectangle."""

import numpy as np

from vision.crops import CORNER_FRAME
from vision.geometry import Quad, homography, is_convex, project
from vision.networks import Network, Networks
from vision.picture import Picture

PASSES = 3
SETTLED = 0.04  # A corner that moved by less than this share of the crop needs no further pass.


async def true_corners(photo: Picture, boxes: list[Quad], networks: Networks) -> list[Quad]:
    quads, moving = list(boxes), list(range(len(boxes)))
    for _ in range(PASSES):
        if not moving:
            break
        crops = (CORNER_FRAME.cut(photo, quads[index]) for index in moving)
        (offsets,) = await networks.run(Network.CORNERS, crops)
        unsettled = []
        for index, offset in zip(moving, offsets, strict=True):
            to_photo = homography(CORNER_FRAME.inner, quads[index])
            quad = project(to_photo, CORNER_FRAME.inner + offset * CORNER_FRAME.width)
            if is_convex(quad):
                quads[index] = quad
                if np.abs(offset).max() > SETTLED:
                    unsettled.append(index)
        moving = unsettled
    return quads
