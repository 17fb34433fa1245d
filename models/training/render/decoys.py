"""Things on a table that are no face-up card."""

import cv2
import numpy as np

from models.training.render.art import FACE_HEIGHT, FACE_WIDTH, Art, glyph
from models.training.render.ink import blank_face, frame, inked, paint, resized, stamp
from models.training.render.pictures import scenery
from models.training.render.rng import Rng
from models.training.render.surfaces import any_surface, patterned_cloth, photograph
from vision.geometry import Pixels

BACK_INKS = [(190, 30, 45), (30, 60, 150), (200, 70, 80), (25, 25, 30), (30, 110, 70)]
BANKNOTES = ["1", "2", "5", "10", "20", "50", "100", "500"]


def card_back(art: Art, rng: Rng) -> Pixels:
    if rng.happens(0.3):
        return np.array(rng.choice(art.decks).faces[4, 2])
    if rng.happens(0.3):
        design = rng.choice([patterned_cloth, photograph])(art, rng)
    else:
        bumps = rng.randint(6, 40)
        quarter = np.abs(rng.clouds(96, 140, bumps, bumps * 3 // 2)) > rng.uniform(0.1, 0.6)
        half = np.hstack([quarter, quarter[:, ::-1]])
        mask = np.vstack([half, half[::-1]]).astype(np.uint8) * 255
        for y in rng.choice([(), (140,), (80, 200)]):
            cv2.circle(mask, (96, y), 34, 0, rng.randint(2, 9))
        design = inked(mask, rng.near(rng.choice(BACK_INKS), 25))
    back, border = (
        blank_face(),
        rng.choice([0, rng.uniform(0.08, 0.2), rng.uniform(0.08, 0.2)]),
    )
    stamp(back, resized(design, 1 - border, 1 - border * 0.7), 0.5, 0.5)
    return back


def clutter(art: Art, rng: Rng) -> Pixels:
    """The top of a note, a phone, a box, a coaster or a pot, depending on the outline it gets."""
    if rng.happens(0.3):
        note, font, ink = (
            blank_face(),
            rng.choice(rng.choice(art.fonts)),
            rng.colour(0, 120),
        )
        lines = rng.randint(0, 9)
        for line in range(lines):
            words = glyph(
                font.path, rng.choice(["14 8 22 36", "Total 107", "score sheet", "A : K"])
            )
            mark = inked(resized(words, rng.uniform(0.4, 0.85), 0.05), ink)
            stamp(note, mark, 0.5, (line + 1) / (lines + 1))
        return note
    top, border = (
        np.full_like(blank_face(), rng.colour(rng.choice([0, 220]))),
        rng.randint(1, 45),
    )
    inside = rng.choice([any_surface, photograph])(art, rng)
    top[border:-border, border:-border] = cv2.resize(
        inside, (FACE_WIDTH - 2 * border, FACE_HEIGHT - 2 * border)
    )
    if rng.happens(0.4):
        _strew(top, rng)
    elif rng.happens(0.3):
        paint(top, resized(rng.choice(art.things), 0.9, 0.8), 0.5, 0.5)
    return top


def banknote(art: Art, rng: Rng) -> Pixels:
    """An engraving in one ink on tinted paper, with its value in some corners."""
    ink, paper = rng.colour(20, 190), rng.colour(195, 245)
    picture = rng.choice([scenery, photograph, patterned_cloth])(art, rng)
    engraving: Pixels = 255 - cv2.cvtColor(resized(np.rot90(picture), 1, 1), cv2.COLOR_RGB2GRAY)
    engraving[: rng.randint(0, 110)] //= 5
    note = inked(engraving, ink)
    value = glyph(rng.choice(rng.choice(art.fonts)).path, rng.choice(BANKNOTES), 1)
    value = np.rot90(value, rng.choice([0, 1, 1, 3]))
    for x, y in rng.sample([(0.15, 0.08), (0.85, 0.08), (0.2, 0.85), (0.8, 0.8), (0.3, 0.5)], 3):
        size = rng.uniform(0.1, 0.3)
        stamp(note, inked(resized(value, size, size * 0.7), rng.near(ink, 40)), x, y, halo=1)
    if rng.happens(0.5):
        frame(note, 0.05, 0.03, ink, rng.randint(1, 6))
    return cv2.transform(note, np.diag(np.array(paper) / 255))


def _strew(top: Pixels, rng: Rng) -> None:
    """Leaves or petals from the middle outwards: a figure on white that is no court card."""
    colour, slimness = rng.colour(10, 170), rng.uniform(0.12, 0.45)
    middle = np.array([FACE_WIDTH, FACE_HEIGHT]) / 2 + rng.normal(2) * 15
    for reach in sorted(rng.uniform(40, 170) for _ in range(rng.randint(5, 30)))[::-1]:
        angle, light = rng.spread(np.pi), rng.uniform(0.4, 1.5)
        along = np.array([np.cos(angle), np.sin(angle)]) * reach
        across = along[::-1] * (slimness, -slimness)
        leaf = middle + np.array([0 * along, along * 0.4 + across, along, along * 0.4 - across])
        cv2.fillConvexPoly(
            top, leaf.astype(np.int32), [part * light for part in colour], cv2.LINE_AA
        )
