"""Printing marks on a card's face. Positions and sizes are shares of the face."""

import cv2
import numpy as np
from PIL import Image

from models.training.render.art import FACE_HEIGHT, FACE_WIDTH
from models.training.render.rng import Colour
from vision.geometry import Pixels


def blank_face() -> Pixels:
    return np.full((FACE_HEIGHT, FACE_WIDTH, 3), 255, np.uint8)


def resized(picture: Pixels, width: float, height: float) -> Pixels:
    size = max(2, round(width * FACE_WIDTH)), max(2, round(height * FACE_HEIGHT))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def inked(mask: Pixels, colour: Colour) -> Pixels:
    """A mask as a mark in `colour` on white."""
    return cv2.merge([255 - cv2.convertScaleAbs(mask, alpha=1 - level / 255) for level in colour])


def stamp(face: Pixels, mark: Pixels, x: float, y: float, halo: int | None = None) -> None:
    """Print `mark` centred on (x, y), on a cleared patch `halo` pixels wider if that is given."""
    height, width = mark.shape[:2]
    left = min(max(0, round(x * FACE_WIDTH - width / 2)), FACE_WIDTH - width)
    top = min(max(0, round(y * FACE_HEIGHT - height / 2)), FACE_HEIGHT - height)
    if halo is not None:
        face[
            max(0, top - halo) : top + height + halo, max(0, left - halo) : left + width + halo
        ] = 255
    patch = face[top : top + height, left : left + width]
    np.minimum(patch, mark, out=patch)


def paint(face: Pixels, drawing: Pixels, x: float, y: float) -> None:
    """Lay an RGBA drawing over whatever is there, centred on (x, y)."""
    height, width = drawing.shape[:2]
    left, top = round(x * FACE_WIDTH - width / 2), round(y * FACE_HEIGHT - height / 2)
    sheet, layer = Image.fromarray(face), Image.fromarray(drawing)
    sheet.paste(layer, (left, top), layer)
    face[:] = sheet


def double_ended(face: Pixels) -> Pixels:
    """The upper half, and the same again upside down."""
    half = face[: len(face) // 2]
    return np.vstack([half, half[::-1, ::-1]])


def stamp_both_ends(
    face: Pixels, mark: Pixels, x: float, y: float, halo: int | None = None
) -> None:
    stamp(face, mark, x, y, halo)
    stamp(face, cv2.flip(mark, -1), 1 - x, 1 - y, halo)


def frame(face: Pixels, inset_x: float, inset_y: float, colour: Colour, thickness: int) -> None:
    x, y = round(inset_x * FACE_WIDTH), round(inset_y * FACE_HEIGHT)
    cv2.rectangle(face, (x, y), (FACE_WIDTH - 1 - x, FACE_HEIGHT - 1 - y), colour, thickness)
