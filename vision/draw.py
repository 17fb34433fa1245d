"""Pictures for people: a reading drawn on its photo, and a photo small enough to keep."""

import io
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.geometry import Pixels, area
from vision.picture import Picture
from vision.reading import SeenCard

SURE, UNSURE, STRAY = (20, 130, 80), (200, 100, 0), (100, 100, 110)
SMALLEST_LABEL, LABEL_SHARE = 12, 0.2  # In pixels, and of a card's size.
OUTLINE_SHARE, PADDING_SHARE = 0.15, 0.25  # Of the label's size.


def annotated(
    photo: Picture,
    cards: Sequence[SeenCard],
    strays: Sequence[SeenCard] = (),
    confidences: bool = False,
) -> bytes:
    """The photo as a JPEG, with each card outlined and named."""
    picture = Image.fromarray(photo.pixels)
    pen = ImageDraw.Draw(picture)
    for seen in (*cards, *strays):
        quad = np.array(seen.corners) / photo.scale
        size = max(SMALLEST_LABEL, round(area(quad) ** 0.5 * LABEL_SHARE))
        outline, padding = round(size * OUTLINE_SHARE), round(size * PADDING_SHARE)
        colour = STRAY if seen in strays else UNSURE if seen.unsure else SURE
        pen.polygon(quad.flatten().tolist(), outline=colour, width=outline)
        label, font = f"{seen.card}{'?' * seen.unsure}", ImageFont.load_default(size)
        label += f"\n{int(seen.confidence * 100)}%" * confidences
        middle = tuple(quad.mean(0).tolist())
        pen.rounded_rectangle(
            pen.textbbox(middle, label, font, "mm", stroke_width=padding), padding, colour
        )
        pen.text(middle, label, "white", font, "mm", align="center")
    return as_jpeg(np.asarray(picture))


def reduced(pixels: Pixels, longest_side: int) -> Pixels:
    scale = min(1, longest_side / max(pixels.shape))
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def as_jpeg(pixels: Pixels, quality: int = 85) -> bytes:
    """Made from bare pixels, so it holds no location or other tags."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return file.getvalue()
