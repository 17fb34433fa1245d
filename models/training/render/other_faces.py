"""Face-up cards that are none of the 52: jokers, other suit systems and other games."""

import cv2
import numpy as np

from models.training.render.art import Art, glyph
from models.training.render.faces import PIP_LAYOUTS
from models.training.render.freehand import repainted, rosette
from models.training.render.ink import (
    blank_face,
    double_ended,
    frame,
    inked,
    paint,
    resized,
    stamp,
    stamp_both_ends,
)
from models.training.render.pictures import OUTLINE, PRINTING_INKS, any_figure, scenery
from models.training.render.pips import HEARTS, SPADES
from models.training.render.rng import Colour, Rng
from vision.geometry import Pixels

SIDE = 64  # Of a suit sign, before it is sized.
ROMAN = {7: "VII", 8: "VIII", 9: "IX", 10: "X"}
# Half widths from top to bottom, as shares of the sign.
PROFILES = {
    "acorn": [0.05, 0.24, 0.3, 0.32, 0.46, 0.48, 0.34, 0.06],
    "bell": [0.1, 0.36, 0.47, 0.5, 0.47, 0.36, 0.08, 0.14],
    "cup": [0.4, 0.3, 0.44, 0.4, 0.14, 0.1, 0.2, 0.42],
    "coin": [0.12, 0.36, 0.46, 0.5, 0.5, 0.46, 0.36, 0.12],
    "sword": [0.02, 0.14, 0.18, 0.18, 0.18, 0.16, 0.5, 0.1, 0.16],
    "baton": [0.3, 0.48, 0.42, 0.44, 0.3, 0.32, 0.2, 0.18],
}
GERMAN_SIGNS, LATIN_SIGNS = ["acorn", "bell", "leaf", "heart"], ["cup", "coin", "sword", "baton"]


def joker(art: Art, rng: Rng) -> Pixels:
    if rng.happens(0.3):
        return np.array(rng.choice(art.decks).faces[4, rng.randint(0, 1)])
    face, ink = blank_face(), rng.choice([OUTLINE, PRINTING_INKS[0]])
    size = rng.uniform(0.5, 0.75), rng.uniform(0.5, 0.85)
    if rng.happens(0.25):
        paint(face, resized(rng.choice(art.things), *size), 0.5, 0.5)
    else:
        stamp(face, resized(any_figure(art, rng), *size), 0.5, 0.5)
    font, x = rng.choice(rng.choice(art.fonts)).path, rng.uniform(0.07, 0.13)
    height = rng.uniform(0.04, 0.085)
    word = rng.choice(["JOKER", "JOKER", "JOKER", "JOLLY", "*"])
    if rng.happens(0.2):
        stamp_both_ends(face, inked(resized(glyph(font, word), 0.5, height), ink), x + 0.25, 0.07)
        return face
    for corner in (x, 1 - x)[: rng.choice([1, 1, 2])]:
        for line, letter in enumerate(word):
            mark = inked(resized(glyph(font, letter, 1), height * 1.25, height), ink)
            stamp_both_ends(face, mark, corner, 0.04 + height * (0.5 + 1.12 * line), halo=1)
    return face


def wordless_joker(art: Art, rng: Rng) -> Pixels:
    """It may look just like a court, but for an emblem or nothing in its corners."""
    face, figure = blank_face(), any_figure(art, rng)
    figure = repainted(figure, rng) if rng.happens(0.6) else figure
    stamp(face, resized(figure, rng.uniform(0.55, 0.9), rng.uniform(0.6, 0.94)), 0.5, 0.5)
    if rng.happens(0.4):
        face = double_ended(face)
    if rng.happens(0.3):
        frame(face, rng.uniform(0.03, 0.2), rng.uniform(0.02, 0.1), rng.colour(0, 140), 1)
    width, x = rng.uniform(0.08, 0.2), rng.uniform(0.08, 0.14)
    if rng.happens(0.75):
        emblem = inked(rosette(rng), rng.choice([OUTLINE, OUTLINE, *PRINTING_INKS[:1] * 2]))
    else:
        emblem = blank_face()
        paint(emblem, resized(rng.choice(art.things), 1, 1), 0.5, 0.5)
    emblem = resized(emblem, width, width * rng.uniform(0.65, 0.9))
    for corner in (x, 1 - x)[: rng.choice([0, 1, 1, 1, 2, 2])]:
        stamp_both_ends(face, emblem, corner, 0.035 + width * 0.45, halo=2)
    return face


def foreign_face(art: Art, rng: Rng) -> Pixels:
    """A card of a German, Hungarian, Swiss, Italian or Spanish deck, or of another game."""
    if rng.happens(0.08):
        return _game_card(art, rng)
    if rng.happens(0.04):
        return np.array(art.swiss[rng.randrange(4), rng.randrange(13)])
    name = rng.choice([*GERMAN_SIGNS, *GERMAN_SIGNS, *LATIN_SIGNS, "thing", "thing"])
    sign = rng.choice(art.things) if name == "thing" else _sign(name, art, rng)
    face, is_german = blank_face(), name in GERMAN_SIGNS
    if rng.happens(0.45):
        index = rng.choice("UOKA") if is_german else rng.choice(["10", "11", "12"])
        _draw_court(face, sign, art, rng)
    else:
        count = rng.randint(6 if is_german else 2, 10)
        index = ROMAN.get(count, "VI") if is_german and rng.happens(0.4) else str(count)
        _draw_signs(face, sign, count, name, art, rng)
    if is_german and rng.happens(0.7):
        face = double_ended(face)
    if rng.happens(0.55):
        frame(face, rng.uniform(0.03, 0.08), rng.uniform(0.02, 0.05), rng.colour(0, 90), 1)
    if rng.happens(0.6 if is_german else 0.25):
        height = rng.uniform(0.03, 0.06)
        mask = glyph(rng.choice(rng.choice(art.fonts)).path, index)
        mark = inked(resized(mask, height * 1.1 * len(index) ** 0.7, height), OUTLINE)
        for x in rng.choice([[0.5], [0.1, 0.9], [0.1, 0.9], [0.1]]):
            stamp_both_ends(face, mark, x, rng.uniform(0.05, 0.07), halo=1)
    return face


def _sign(name: str, art: Art, rng: Rng) -> Pixels:
    """Unlike a French pip, it is outlined and shaded, mostly in several inks. RGBA."""
    inks: list[Colour] = [rng.near(ink, 30) for ink in PRINTING_INKS]
    y, x = np.mgrid[:SIDE, :SIDE] / (SIDE - 1)
    if name in PROFILES:
        widths = np.array(PROFILES[name]) + rng.normal(len(PROFILES[name])) * 0.03
        shape = np.abs(x - 0.5) < np.interp(y, np.linspace(0, 1, len(widths)), widths)
        along = np.hypot(x - 0.5, y - 0.5) * 2 if name == "coin" else y
        bands = np.array(rng.choices(inks, [3, 4, 3, 1, 1], k=rng.randint(2, 5)))
        colours = bands[np.minimum(along * len(bands), len(bands) - 1).astype(int)]
    else:
        pip = rng.choice(art.pips[HEARTS if name == "heart" else SPADES])
        shape = cv2.resize(pip, (SIDE, SIDE)) > 127
        colours = np.tile(inks[0 if name == "heart" else 2], (SIDE, SIDE, 1))
        if name == "leaf" and rng.happens(0.4):
            colours[x > 0.5] = inks[1]
    hatched = (np.sin((y + x * rng.spread(1)) * rng.uniform(35, 80)) > 0.2) & (x > 0.5)
    colours[hatched] *= rng.uniform(0.2, 0.7)
    mask = shape.astype(np.uint8)
    inside = cv2.erode(mask, np.ones((3, 3), np.uint8), iterations=2, borderValue=0)
    colours[inside == 0] = OUTLINE
    return np.dstack([colours.astype(np.uint8), mask * 255])


def _draw_signs(face: Pixels, sign: Pixels, count: int, name: str, art: Art, rng: Rng) -> None:
    inset_x, inset_y = rng.uniform(0.24, 0.38), rng.uniform(0.13, 0.24)
    width = rng.uniform(0.18, 0.34)
    height = width * rng.uniform(0.55, 0.85)
    spots = rng.choice(PIP_LAYOUTS[count])
    if name in ("sword", "baton"):
        width, height = width * 0.55, rng.uniform(0.25, 0.7 if count < 4 else 0.4)
    if name in GERMAN_SIGNS:  # Two columns on a stalk, acorns and leaves pointing outwards.
        rows = rng.choice([(count + 1) // 2, (count + 1) // 2 * 2])
        spots = [(x, y) for y in np.linspace(0, 1, rows) for x in (0.0, 1.0)]
        spots += [(0.5, -0.04)] * (count % 2)
        height = min(height, 1.1 / rows)
        if rng.happens(0.7):
            stalk = np.full((8, 8, 3), rng.choice(PRINTING_INKS), np.uint8)
            stamp(face, resized(stalk, rng.uniform(0.015, 0.08), 0.75), 0.5, 0.5)
        if rng.happens(0.4):
            small = resized(rng.choice([any_figure, scenery])(art, rng), 0.45, 0.25)
            stamp(face, small, 0.5, rng.choice([0.4, 0.5, 0.82]))
    sideways = name in ("acorn", "leaf") and rng.happens(0.7)
    for x, y in spots:
        turned = np.rot90(sign, round(1 - 2 * x)) if sideways else sign
        place = inset_x + x * (1 - 2 * inset_x), inset_y + y * (1 - 2 * inset_y)
        paint(face, resized(turned, width, height), *place)


def _draw_court(face: Pixels, sign: Pixels, art: Art, rng: Rng) -> None:
    picture = rng.choice([any_figure, any_figure, any_figure, scenery])(art, rng)
    stamp(face, resized(picture, rng.uniform(0.6, 0.9), rng.uniform(0.75, 0.92)), 0.5, 0.5)
    width, inset = rng.uniform(0.17, 0.32), rng.uniform(0.17, 0.25)
    y = rng.choice([0.14, 0.14, 0.18, 0.38])
    for x in rng.choice([[inset], [1 - inset], [inset, 1 - inset]]):
        paint(face, resized(sign, width, width * 0.75), x, y)
    if rng.happens(0.5):
        face[:] = double_ended(face)


def _game_card(art: Art, rng: Rng) -> Pixels:
    """A big number or a picture on a coloured ground."""
    face, ground = blank_face(), rng.near(rng.choice([*PRINTING_INKS, OUTLINE]), 35)
    frame(face, rng.uniform(0.03, 0.09), rng.uniform(0.02, 0.06), ground, cv2.FILLED)
    radii = rng.randint(50, 75), rng.randint(70, 125)
    line = rng.choice([cv2.FILLED, 7])
    cv2.ellipse(face, (100, 144), radii, rng.spread(35), 0, 360, (255, 255, 255), line)
    mask = glyph(rng.choice(rng.choice(art.fonts)).path, rng.choice("0123456789+"), 2)
    white, coloured = (
        np.dstack([np.full((*mask.shape, 3), ink, np.uint8), mask]) for ink in (255, ground)
    )
    middle = coloured if line == cv2.FILLED else white
    paint(face, resized(rng.choice([middle, rng.choice(art.things)]), 0.35, 0.33), 0.5, 0.5)
    paint(face, resized(white, 0.12, 0.12), 0.18, 0.14)
    paint(face, resized(np.rot90(white, 2), 0.12, 0.12), 0.82, 0.86)
    return face
