"""The rendered example, and changes to it that stand for what happens at a table."""

import io
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from vision import read_table
from vision.geometry import UNIT_SQUARE, homography

EXAMPLE_PHOTO = Path(__file__).parents[1] / "serpentina" / "screens" / "static" / "example.jpg"


def example() -> Image.Image:
    return Image.open(EXAMPLE_PHOTO).convert("RGB")


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def names(reading):
    return [[str(card) if card else None for card in row] for row in reading.rows]


@cache
def outline(cell):
    return np.array(read_table(EXAMPLE_PHOTO).cells[cell].corners, np.float32)


def _grown(quad, factor):
    return quad.mean(0) + (quad - quad.mean(0)) * factor


def _pasted(image, patch, quad):
    mask = cv2.fillConvexPoly(np.zeros(patch.shape[:2], np.uint8), quad.astype(np.int32), 255)
    return Image.composite(Image.fromarray(patch), image, Image.fromarray(mask))


def without(*cells: int) -> Image.Image:
    image = example()
    cloth = np.full_like(np.asarray(image), image.getpixel((20, 20)))
    for cell in cells:
        image = _pasted(image, cloth, _grown(outline(cell), 1.1))
    return image


def blurred(cell, radius):
    """Smudges what is printed on a card, and leaves its edge."""
    smudge = cv2.GaussianBlur(np.asarray(example()), (0, 0), radius)
    return _pasted(example(), smudge, _grown(outline(cell), 0.94))


def with_stray(image, cell):
    """Lays a copy of one of the example's cards below the table, askew."""
    quad = outline(cell)
    turn = cv2.getRotationMatrix2D((0, 0), 35, 1)[:, :2]
    place = (quad - quad.mean(0)) @ turn.T + (image.width / 2, image.height * 0.85)
    moved = cv2.warpPerspective(np.asarray(example()), homography(quad, place), image.size)
    return _pasted(image, moved, place)


def _laid(image, picture, quad, cell):
    moved = cv2.warpPerspective(np.asarray(picture), homography(quad, outline(cell)), image.size)
    return _pasted(image, moved, outline(cell))


def with_copy(cell, onto):
    return _laid(example(), example(), outline(cell), onto)


def repainted(face):
    """With this picture on every card."""
    image = example()
    for cell in range(12):
        image = _laid(image, face, UNIT_SQUARE * face.size, cell)
    return image
