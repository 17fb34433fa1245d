"""Lays flat things on a table seen in perspective."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from models.training.render.art import FACE_HEIGHT, FACE_WIDTH
from models.training.render.camera import shaken
from models.training.render.rng import Rng
from vision.geometry import UNIT_SQUARE, Floats, Pixels, Quad, axes, homography, project

BORDER = 12  # Room round a face for its shadow and its bend.
PADDED = (FACE_WIDTH + 2 * BORDER, FACE_HEIGHT + 2 * BORDER)
FACE_CORNERS = UNIT_SQUARE * (FACE_WIDTH, FACE_HEIGHT) + BORDER


class Patch(NamedTuple):
    """One thing, ready to be pasted into a picture."""

    left: int
    top: int
    colour: Pixels
    shows_through: Pixels  # How much of what lies under it, from 0 to 255.

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        height, width = self.colour.shape[:2]
        return self.left, self.top, self.left + width, self.top + height

    def paste(self, part: Pixels, x: int = 0, y: int = 0) -> None:
        """Into the part of the picture whose top left is at (x, y)."""
        left, top, right, bottom = self.bounds
        under = part[max(0, top - y) : max(0, bottom - y), max(0, left - x) : max(0, right - x)]
        if under.size:
            own = np.s_[max(0, y - top) :, max(0, x - left) :]
            colour, shows_through = (
                plane[own][: len(under), : under.shape[1]]
                for plane in (self.colour, self.shows_through)
            )
            cv2.add(cv2.multiply(under, shows_through, scale=1 / 255), colour, under)


class Canvas:
    def __init__(
        self, surface: Pixels, to_picture: Floats, size: tuple[int, int], rng: Rng
    ) -> None:
        self.to_picture, self.rng = to_picture, rng
        self.shadow = rng.uniform(0.12, 0.6)
        self.shadow_fall = rng.randint(-3, 3), rng.randint(-3, 3)
        self.corner_radius = rng.randint(7, 18)
        scale, angle = rng.uniform(0.012, 0.04), rng.choice([0, 90, rng.uniform(0, 180)])
        to_table = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, scale), [0, 0, 1]])
        to_table[:2, 2] = rng.spread(5), rng.spread(5)
        self.picture = cv2.warpPerspective(
            surface, to_picture @ to_table, size, borderMode=cv2.BORDER_REFLECT
        )

    def lay(self, top: Pixels, place: Quad, round_shape: bool = False, bend: float = 0) -> Quad:
        """Paint `top` at a place on the table and return its corners in the picture."""
        quad, layer = project(self.to_picture, place), self.layer(top, round_shape)
        if patch := self.patch(self._bent(layer, bend) if bend else layer, quad):
            patch.paste(self.picture)
        return quad

    def layer(self, top: Pixels, round_shape: bool = False) -> Pixels:
        """`top` cut to a card's shape, with its shadow. RGBA."""
        outline, blurred = _outline(FACE_WIDTH if round_shape else self.corner_radius)
        shadow = cv2.convertScaleAbs(np.roll(blurred, self.shadow_fall, (0, 1)), alpha=self.shadow)
        padded = cv2.copyMakeBorder(top, BORDER, BORDER, BORDER, BORDER, cv2.BORDER_CONSTANT)
        layer = cv2.cvtColor(
            cv2.multiply(padded, cv2.merge([outline] * 3), scale=1 / 255), cv2.COLOR_RGB2RGBA
        )
        layer[:, :, 3] = cv2.add(outline, shadow)
        return layer

    def end_table(self, top: Quad, room: Pixels) -> None:
        """Shows the room wherever the camera looks past the table's top, an upright rectangle."""
        height, width = self.picture.shape[:2]
        y, x = np.mgrid[:height:4, :width:4]
        rays = np.dstack([x, y, np.ones_like(x)]) @ np.linalg.inv(self.to_picture).T
        spots, depth = rays[..., :2], rays[..., 2:]
        is_beyond = ((spots < top[0] * depth) | (spots > top[2] * depth)).any(2)
        mask = cv2.resize(is_beyond.astype(np.uint8), (width, height))
        cv2.copyTo(cv2.resize(room, (width, height)), mask, self.picture)

    def blur_by_motion(self, quad: Quad) -> None:
        """Smears the card there, as if it were still being laid."""
        length = float(np.linalg.norm(axes(quad)[0])) * self.rng.uniform(0.04, 0.25)
        left, top = np.maximum(quad.min(0) - length, 0).astype(int)
        right, bottom = np.maximum(quad.max(0) + length, 0).astype(int)
        if (part := self.picture[top:bottom, left:right]).size:
            mask = np.zeros(part.shape[:2], np.uint8)
            outline = (quad - (left, top)).astype(np.int32)
            cv2.fillConvexPoly(mask, outline, 255)
            cv2.polylines(mask, [outline], True, 255, max(1, round(length / 2)))
            part[mask > 0] = shaken(part, length, self.rng)[mask > 0]

    def _bent(self, layer: Pixels, depth: float) -> Pixels:
        """The middle of a bowed card rises and shifts in view while its corners stay."""
        y, x = np.mgrid[: PADDED[1], : PADDED[0]].astype(np.float32)
        along = self.rng.choice([x / PADDED[0], y / PADDED[1]])
        rise = depth * 4 * along * (1 - along)
        return cv2.remap(
            layer,
            x + rise * self.rng.spread(1),
            y + rise * self.rng.spread(1),
            cv2.INTER_LINEAR,
        )

    def patch(self, layer: Pixels, quad: Quad) -> Patch | None:
        """A layer with its corners at `quad`, unless that lies outside the picture."""
        shrink = np.linalg.norm(axes(quad), axis=1) / (FACE_WIDTH, FACE_HEIGHT)
        if shrink.min() < 0.8:
            softness = np.maximum(0.38 / shrink, 0.3)
            layer = cv2.GaussianBlur(layer, (0, 0), sigmaX=softness[0], sigmaY=softness[1])
        reach = project(homography(FACE_CORNERS, quad), UNIT_SQUARE * PADDED)
        size = self.picture.shape[1::-1]
        left, top = np.clip(reach.min(0), 0, size).astype(int)
        right, bottom = np.clip(reach.max(0) + 1, 0, size).astype(int)
        if right <= left or bottom <= top:
            return None
        matrix = homography(FACE_CORNERS - 0.5, quad - (left + 0.5, top + 0.5))
        warped = cv2.warpPerspective(layer, matrix, (right - left, bottom - top))
        shows_through = cv2.cvtColor(255 - warped[:, :, 3], cv2.COLOR_GRAY2RGB)
        return Patch(int(left), int(top), cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), shows_through)


@cache
def _outline(radius: int) -> tuple[Pixels, Pixels]:
    mask = Image.new("L", PADDED)
    box = BORDER, BORDER, BORDER + FACE_WIDTH - 1, BORDER + FACE_HEIGHT - 1
    ImageDraw.Draw(mask).rounded_rectangle(box, radius, 255)
    return np.asarray(mask), cv2.GaussianBlur(np.asarray(mask), (0, 0), 3)
