"""What the cards lie on."""

import cv2
import numpy as np

from models.training.render.art import Art
from models.training.render.rng import Colour, Rng
from vision.geometry import Floats, Pixels

SIDE = 384
FELTS = [
    (25, 110, 60),
    (15, 60, 40),
    (150, 25, 35),
    (30, 70, 150),
    (20, 20, 22),
    (12, 12, 12),
    (60, 55, 55),
]
WOODS = [(190, 140, 85), (120, 70, 40), (70, 42, 28), (222, 195, 150), (165, 90, 45)]


def any_surface(art: Art, rng: Rng) -> Pixels:
    (draw,) = rng.choices(
        [felt, wood, white_cloth, patterned_cloth, dark_mat, photograph], [29, 19, 13, 21, 9, 9]
    )
    return draw(art, rng)


def felt(art: Art, rng: Rng) -> Pixels:
    colour = rng.near(rng.choice(FELTS), 14) if rng.happens(0.65) else rng.colour(10, 230)
    return _shaded(colour, _weave(rng))


def white_cloth(art: Art, rng: Rng) -> Pixels:
    level = rng.uniform(200, 250)
    return _shaded(rng.near((level, level, level - 4), 7), _weave(rng) * 0.35)


def wood(art: Art, rng: Rng) -> Pixels:
    rings = rng.clouds(SIDE, SIDE, rng.randint(2, 5), rng.randint(5, 25))
    grain = np.sin(rings * rng.uniform(2, 9)) + rng.clouds(SIDE, SIDE, 10, 200)
    if rng.happens(0.4):
        grain[:: rng.randint(40, 130)] = -5
    return _shaded(rng.near(rng.choice(WOODS), 18), grain * rng.uniform(0.02, 0.22))


def photograph(art: Art, rng: Rng) -> Pixels:
    side = rng.randint(200, 760)
    x, y = rng.randint(0, 1024 - side), rng.randint(0, 768 - side)
    patch = cv2.resize(rng.choice(art.photographs)[y : y + side, x : x + side], (SIDE, SIDE))
    return np.ascontiguousarray(patch[:, :, rng.sample(range(3), 3)])


def patterned_cloth(art: Art, rng: Rng) -> Pixels:
    ground = rng.colour(215, 250) if rng.happens(0.55) else rng.colour()
    cloth: Pixels = np.full((SIDE, SIDE, 3), ground, np.uint8)
    period = rng.randint(8, 70)
    kind = rng.choice(["checks", "motifs", "blotches"])
    if kind == "checks":
        stripes = (np.arange(SIDE) % period < period * rng.uniform(0.08, 0.5)).astype(np.float32)
        return _dyed(
            cloth, (stripes[:, None] + stripes * rng.happens(0.75)) / 2, rng.colour(0, 200)
        )
    for _ in range(rng.randint(1, 3)):
        if kind == "motifs":
            motif = cv2.resize(rng.choice(rng.choice(art.pips)), (period, period))
            motif = np.pad(
                np.maximum(motif, np.rot90(motif, rng.randint(0, 3))), rng.randint(0, period)
            )
            repeats = SIDE // len(motif) + 1
            dye = np.tile(motif, (repeats, repeats))[:SIDE, :SIDE] / np.float32(255)
        else:
            bumps = SIDE // period + 3
            dye = np.clip((rng.clouds(SIDE, SIDE, bumps, bumps) - rng.uniform(0.2, 1.2)) * 8, 0, 1)
        cloth = _dyed(cloth, dye, rng.colour())
    return cloth


def dark_mat(art: Art, rng: Rng) -> Pixels:
    """A gaming mat: a faint pattern, and printed boxes where cards might lie."""
    pattern = cv2.cvtColor(patterned_cloth(art, rng), cv2.COLOR_RGB2GRAY).astype(np.float32)
    relief = (pattern - pattern.mean()) / (pattern.std() + 1) * rng.uniform(0.1, 0.45)
    mat = _shaded(rng.near(rng.choice(FELTS[1:]), 25), np.maximum(relief, -0.9))
    line = rng.colour(110, 230)
    for _ in range(rng.randint(0, 6)):
        x, y, width = rng.randrange(SIDE), rng.randrange(SIDE), rng.randint(30, 80)
        cv2.rectangle(mat, (x, y), (x + width, y + round(width * 1.4)), line, 1)
    return mat


def _weave(rng: Rng) -> Floats:
    folds = rng.clouds(SIDE, SIDE, rng.randint(3, 30), rng.randint(3, 12))
    return folds * rng.uniform(0, 0.1) + rng.normal(SIDE, SIDE) * rng.uniform(0, 0.12)


def _shaded(colour: Colour, relief: Floats) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(relief, alpha=level, beta=level) for level in colour])


def _dyed(cloth: Pixels, share: Floats, colour: Colour) -> Pixels:
    share = share.astype(np.float32)
    return cv2.blendLinear(np.full_like(cloth, colour), cloth, share, 1 - share)
