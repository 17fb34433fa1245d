"""Runs the networks on parts of one photo. Nothing else gives them pixels."""

from collections.abc import Iterable

from vision.crops import Frame
from vision.detector import Box, detect, detect_unscaled
from vision.geometry import UNIT_SQUARE, Floats, Quad, homography, project
from vision.networks import Network, Networks
from vision.picture import Picture


class Inference:
    def __init__(self, photo: Picture, networks: Networks) -> None:
        self.photo, self.networks = photo, networks
        self.outline, self.scale = UNIT_SQUARE * photo.size, photo.scale

    async def on_crops(self, network: Network, frame: Frame, quads: Iterable[Quad]) -> list[Floats]:
        return await self.networks.run(network, (frame.cut(self.photo, quad) for quad in quads))

    async def detect(self, side: int) -> list[Box]:
        """In the whole photo, shrunk to that long side."""
        return await detect(self.photo, self.networks, side)

    async def detect_within(self, part: Quad, frame: Frame) -> list[Box]:
        """In a part of the photo, warped to fill the frame. The boxes are warped back."""
        boxes = await detect_unscaled(frame.cut(self.photo, part), self.networks)
        to_photo = homography(frame.inner, part)
        return [Box(project(to_photo, box.quad), box.score) for box in boxes]
