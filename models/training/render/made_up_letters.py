"""Letters that no font has: the queen's Q as card makers cut it, and those of no alphabet."""

import unicodedata
from functools import cache

import cv2
import numpy as np

from models.training.render.art import HELD_OUT_LETTERS, Art, Font, glyph
from models.training.render.rng import Rng
from vision.geometry import Floats, Pixels
from vision.letters import LETTERS, NUMBERS

SIDE = 56
STRANGE = "?"  # Stands for a made-up letter in a deck's lettering.
LOOKALIKE = 0.8  # The correlation from which two letters could be taken for each other.
LAST_ALPHABET = 0x16FF  # Later blocks of Unicode mostly repeat the Latin letters.
VARIANTS = (" WITH ", "LIGATURE", "LETTER ENG", "LETTER OU")  # In the names of letters like ours.
PLAIN_SIGNS = "ABCCDEFGHJKLMOOPRSTUVWXY27"


def swashed_q(font: Font, rng: Rng) -> Pixels:
    """A round or boxy bowl, with a tail that may cross it from the far side."""
    mask = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    edge, stroke = SIDE // 2, rng.randint(3, 10)
    bowl = mask[edge:-edge, edge:-edge]
    if rng.happens(0.5):
        bowl[:] = _square(glyph(font.path, "O"))
    else:
        x, y = np.abs(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)
        radius = (x ** (power := rng.uniform(2.2, 5)) + y**power) ** (1 / power)
        bowl[(radius < SIDE / 2) & (radius > SIDE / 2 - stroke)] = 255
    start = rng.uniform(-0.3, 0.25), rng.uniform(0.62, 0.85)
    crest = rng.uniform(0.4, 0.8), rng.uniform(0.35, 0.7)
    trough = rng.uniform(0.6, 0.9), rng.uniform(1, 1.35)
    end = rng.uniform(1, 1.25), rng.uniform(0.88, 1.12)
    along = np.linspace(0, 1, 24)[:, None]
    pulls = np.array([1, 3, 3, 1]) * along ** np.arange(4) * (1 - along) ** np.arange(4)[::-1]
    tail = edge + SIDE * pulls @ np.array([start, crest, trough, end])
    cv2.polylines(mask, [tail.astype(np.int32)], False, 255, max(2, stroke - 2), cv2.LINE_AA)
    return _trimmed(mask)


def strange_letter(font: Font, art: Art, rng: Rng) -> Pixels:
    """Like none of ours, nor like one kept out of training, but made of the same strokes."""
    (draw,) = rng.choices([_foreign, _turned, _spliced], [3, 4, 4])
    unwanted = np.vstack([_known_shapes(one) for one in (font, *(kin[0] for kin in art.fonts))])
    while True:
        mask = draw(font, rng)
        if _is_one_sign(mask) and (unwanted @ _shape(mask := _trimmed(mask))).max() < LOOKALIKE:
            return mask


def _foreign(font: Font, rng: Rng) -> Pixels:
    return glyph(font.path, rng.choice(_capitals(font)))


def _plain(font: Font, rng: Rng) -> Pixels:
    return _square(glyph(font.path, rng.choice(PLAIN_SIGNS)))


def _turned(font: Font, rng: Rng) -> Pixels:
    mask = _square(rng.choice([_plain, _plain, _foreign])(font, rng))
    mask = mask[:, :: rng.choice([1, -1])]
    return np.ascontiguousarray(np.rot90(mask, rng.randint(1, 3)))


def _spliced(font: Font, rng: Rng) -> Pixels:
    """One side of a letter, and the other of a second."""
    first, second = _plain(font, rng), rng.choice([_plain, _turned])(font, rng)
    return np.where(rng.choice(np.mgrid[:SIDE, :SIDE]) < SIDE / 2, first, second)


def _is_one_sign(mask: Pixels) -> bool:
    height, width = mask.shape
    blots = cv2.connectedComponents((mask > 127).astype(np.uint8))[0] - 1
    return blots == 1 and 0.5 < width / height < 1.7


def _square(mask: Pixels) -> Pixels:
    return cv2.resize(mask, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _trimmed(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


@cache
def _capitals(font: Font) -> str:
    return "".join(
        letter
        for letter in sorted(font.characters)
        if ord(letter) <= LAST_ALPHABET
        and unicodedata.category(letter) in ("Lu", "Lo")
        and not unicodedata.decomposition(letter)
        and not any(word in unicodedata.name(letter) for word in VARIANTS)
    )


@cache
def _known_shapes(font: Font) -> Floats:
    known = [*NUMBERS, *LETTERS, *HELD_OUT_LETTERS, *"OIƷ"]
    masks = [glyph(font.path, text) for text in known if font.characters.issuperset(text)]
    # By its mirrored letters a mirror image of a table is noticed.
    return np.array([_shape(mask[:, ::way]) for mask in masks for way in (1, -1)])


def _shape(mask: Pixels) -> Floats:
    """Which way the strokes run in each part of a letter, whatever their weight."""
    down, across = np.gradient(cv2.blur(np.pad(_square(mask), 4).astype(np.float32), (5, 5)))
    ways = np.arange(4, dtype=np.float32) * np.pi / 4
    edges = np.abs(np.cos(np.arctan2(down, across)[..., None] - ways)) ** 8
    edges *= np.hypot(down, across)[..., None]
    parts = cv2.resize(cv2.blur(edges, (9, 9)), (5, 5), interpolation=cv2.INTER_AREA).ravel()
    parts -= parts.mean()
    return np.asarray(parts / (np.linalg.norm(parts) + 0.01))
