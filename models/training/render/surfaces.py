"""What the cards lie on."""

import cv2
import numpy as np

from models.training.render.art import Art
from models.training.render.chance import Chance, Colour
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


def any_surface(art: Art, chance: Chance) -> Pixels:
    (draw,) = chance.choices(
        [felt, wood, white_cloth, patterned_cloth, dark_mat, photograph], [29, 19, 13, 21, 9, 9]
    )
    return draw(art, chance)


def felt(art: Art, chance: Chance) -> Pixels:
    colour = (
        chance.near(chance.choice(FELTS), 14) if chance.happens(0.65) else chance.colour(10, 230)
    )
    return _shaded(colour, _weave(chance))


def white_cloth(art: Art, chance: Chance) -> Pixels:
    level = chance.uniform(200, 250)
    return _shaded(chance.near((level, level, level - 4), 7), _weave(chance) * 0.35)


def wood(art: Art, chance: Chance) -> Pixels:
    rings = chance.clouds(SIDE, SIDE, chance.randint(2, 5), chance.randint(5, 25))
    grain = np.sin(rings * chance.uniform(2, 9)) + chance.clouds(SIDE, SIDE, 10, 200)
    if chance.happens(0.4):
        grain[:: chance.randint(40, 130)] = -5
    return _shaded(chance.near(chance.choice(WOODS), 18), grain * chance.uniform(0.02, 0.22))


def photograph(art: Art, chance: Chance) -> Pixels:
    side = chance.randint(200, 760)
    x, y = chance.randint(0, 1024 - side), chance.randint(0, 768 - side)
    patch = cv2.resize(chance.choice(art.photographs)[y : y + side, x : x + side], (SIDE, SIDE))
    return np.ascontiguousarray(patch[:, :, chance.sample(range(3), 3)])


def patterned_cloth(art: Art, chance: Chance) -> Pixels:
    ground = chance.colour(215, 250) if chance.happens(0.55) else chance.colour()
    cloth: Pixels = np.full((SIDE, SIDE, 3), ground, np.uint8)
    period = chance.randint(8, 70)
    kind = chance.choice(["checks", "motifs", "blotches"])
    if kind == "checks":
        stripes = (np.arange(SIDE) % period < period * chance.uniform(0.08, 0.5)).astype(np.float32)
        return _dyed(
            cloth, (stripes[:, None] + stripes * chance.happens(0.75)) / 2, chance.colour(0, 200)
        )
    for _ in range(chance.randint(1, 3)):
        if kind == "motifs":
            motif = cv2.resize(chance.choice(chance.choice(art.pips)), (period, period))
            motif = np.pad(
                np.maximum(motif, np.rot90(motif, chance.randint(0, 3))), chance.randint(0, period)
            )
            repeats = SIDE // len(motif) + 1
            dye = np.tile(motif, (repeats, repeats))[:SIDE, :SIDE] / np.float32(255)
        else:
            bumps = SIDE // period + 3
            dye = np.clip(
                (chance.clouds(SIDE, SIDE, bumps, bumps) - chance.uniform(0.2, 1.2)) * 8, 0, 1
            )
        cloth = _dyed(cloth, dye, chance.colour())
    return cloth


def dark_mat(art: Art, chance: Chance) -> Pixels:
    """A gaming mat: a faint pattern, and printed boxes where cards might lie."""
    pattern = cv2.cvtColor(patterned_cloth(art, chance), cv2.COLOR_RGB2GRAY).astype(np.float32)
    relief = (pattern - pattern.mean()) / (pattern.std() + 1) * chance.uniform(0.1, 0.45)
    mat = _shaded(chance.near(chance.choice(FELTS[1:]), 25), np.maximum(relief, -0.9))
    line = chance.colour(110, 230)
    for _ in range(chance.randint(0, 6)):
        x, y, width = chance.randrange(SIDE), chance.randrange(SIDE), chance.randint(30, 80)
        cv2.rectangle(mat, (x, y), (x + width, y + round(width * 1.4)), line, 1)
    return mat


def _weave(chance: Chance) -> Floats:
    folds = chance.clouds(SIDE, SIDE, chance.randint(3, 30), chance.randint(3, 12))
    return folds * chance.uniform(0, 0.1) + chance.normal(SIDE, SIDE) * chance.uniform(0, 0.12)


def _shaded(colour: Colour, relief: Floats) -> Pixels:
    return cv2.merge([cv2.convertScaleAbs(relief, alpha=level, beta=level) for level in colour])


def _dyed(cloth: Pixels, share: Floats, colour: Colour) -> Pixels:
    share = share.astype(np.float32)
    return cv2.blendLinear(np.full_like(cloth, colour), cloth, share, 1 - share)
