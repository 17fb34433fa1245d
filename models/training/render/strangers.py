"""Face-up cards that are none of the 52: jokers, other suit systems and other games."""

import cv2
import numpy as np

from models.training.render.art import Art, glyph
from models.training.render.chance import Chance, Colour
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


def joker(art: Art, chance: Chance) -> Pixels:
    if chance.happens(0.3):
        return np.array(chance.choice(art.decks).faces[4, chance.randint(0, 1)])
    face, ink = blank_face(), chance.choice([OUTLINE, PRINTING_INKS[0]])
    size = chance.uniform(0.5, 0.75), chance.uniform(0.5, 0.85)
    if chance.happens(0.25):
        paint(face, resized(chance.choice(art.things), *size), 0.5, 0.5)
    else:
        stamp(face, resized(any_figure(art, chance), *size), 0.5, 0.5)
    font, x = chance.choice(chance.choice(art.fonts)).path, chance.uniform(0.07, 0.13)
    height = chance.uniform(0.04, 0.085)
    word = chance.choice(["JOKER", "JOKER", "JOKER", "JOLLY", "*"])
    if chance.happens(0.2):
        stamp_both_ends(face, inked(resized(glyph(font, word), 0.5, height), ink), x + 0.25, 0.07)
        return face
    for corner in (x, 1 - x)[: chance.choice([1, 1, 2])]:
        for line, letter in enumerate(word):
            mark = inked(resized(glyph(font, letter, 1), height * 1.25, height), ink)
            stamp_both_ends(face, mark, corner, 0.04 + height * (0.5 + 1.12 * line), halo=1)
    return face


def wordless_joker(art: Art, chance: Chance) -> Pixels:
    """It may look just like a court, but for an emblem or nothing in its corners."""
    face, figure = blank_face(), any_figure(art, chance)
    figure = repainted(figure, chance) if chance.happens(0.6) else figure
    stamp(face, resized(figure, chance.uniform(0.55, 0.9), chance.uniform(0.6, 0.94)), 0.5, 0.5)
    if chance.happens(0.4):
        face = double_ended(face)
    if chance.happens(0.3):
        frame(face, chance.uniform(0.03, 0.2), chance.uniform(0.02, 0.1), chance.colour(0, 140), 1)
    width, x = chance.uniform(0.08, 0.2), chance.uniform(0.08, 0.14)
    if chance.happens(0.75):
        emblem = inked(rosette(chance), chance.choice([OUTLINE, OUTLINE, *PRINTING_INKS[:1] * 2]))
    else:
        emblem = blank_face()
        paint(emblem, resized(chance.choice(art.things), 1, 1), 0.5, 0.5)
    emblem = resized(emblem, width, width * chance.uniform(0.65, 0.9))
    for corner in (x, 1 - x)[: chance.choice([0, 1, 1, 1, 2, 2])]:
        stamp_both_ends(face, emblem, corner, 0.035 + width * 0.45, halo=2)
    return face


def foreign_face(art: Art, chance: Chance) -> Pixels:
    """A card of a German, Hungarian, Swiss, Italian or Spanish deck, or of another game."""
    if chance.happens(0.08):
        return _game_card(art, chance)
    if chance.happens(0.04):
        return np.array(art.swiss[chance.randrange(4), chance.randrange(13)])
    name = chance.choice([*GERMAN_SIGNS, *GERMAN_SIGNS, *LATIN_SIGNS, "thing", "thing"])
    sign = chance.choice(art.things) if name == "thing" else _sign(name, art, chance)
    face, is_german = blank_face(), name in GERMAN_SIGNS
    if chance.happens(0.45):
        index = chance.choice("UOKA") if is_german else chance.choice(["10", "11", "12"])
        _draw_court(face, sign, art, chance)
    else:
        count = chance.randint(6 if is_german else 2, 10)
        index = ROMAN.get(count, "VI") if is_german and chance.happens(0.4) else str(count)
        _draw_signs(face, sign, count, name, art, chance)
    if is_german and chance.happens(0.7):
        face = double_ended(face)
    if chance.happens(0.55):
        frame(face, chance.uniform(0.03, 0.08), chance.uniform(0.02, 0.05), chance.colour(0, 90), 1)
    if chance.happens(0.6 if is_german else 0.25):
        height = chance.uniform(0.03, 0.06)
        mask = glyph(chance.choice(chance.choice(art.fonts)).path, index)
        mark = inked(resized(mask, height * 1.1 * len(index) ** 0.7, height), OUTLINE)
        for x in chance.choice([[0.5], [0.1, 0.9], [0.1, 0.9], [0.1]]):
            stamp_both_ends(face, mark, x, chance.uniform(0.05, 0.07), halo=1)
    return face


def _sign(name: str, art: Art, chance: Chance) -> Pixels:
    """Unlike a French pip, it is outlined and shaded, mostly in several inks. RGBA."""
    inks: list[Colour] = [chance.near(ink, 30) for ink in PRINTING_INKS]
    y, x = np.mgrid[:SIDE, :SIDE] / (SIDE - 1)
    if name in PROFILES:
        widths = np.array(PROFILES[name]) + chance.normal(len(PROFILES[name])) * 0.03
        shape = np.abs(x - 0.5) < np.interp(y, np.linspace(0, 1, len(widths)), widths)
        along = np.hypot(x - 0.5, y - 0.5) * 2 if name == "coin" else y
        bands = np.array(chance.choices(inks, [3, 4, 3, 1, 1], k=chance.randint(2, 5)))
        colours = bands[np.minimum(along * len(bands), len(bands) - 1).astype(int)]
    else:
        pip = chance.choice(art.pips[HEARTS if name == "heart" else SPADES])
        shape = cv2.resize(pip, (SIDE, SIDE)) > 127
        colours = np.tile(inks[0 if name == "heart" else 2], (SIDE, SIDE, 1))
        if name == "leaf" and chance.happens(0.4):
            colours[x > 0.5] = inks[1]
    hatched = (np.sin((y + x * chance.spread(1)) * chance.uniform(35, 80)) > 0.2) & (x > 0.5)
    colours[hatched] *= chance.uniform(0.2, 0.7)
    mask = shape.astype(np.uint8)
    inside = cv2.erode(mask, np.ones((3, 3), np.uint8), iterations=2, borderValue=0)
    colours[inside == 0] = OUTLINE
    return np.dstack([colours.astype(np.uint8), mask * 255])


def _draw_signs(
    face: Pixels, sign: Pixels, count: int, name: str, art: Art, chance: Chance
) -> None:
    inset_x, inset_y = chance.uniform(0.24, 0.38), chance.uniform(0.13, 0.24)
    width = chance.uniform(0.18, 0.34)
    height = width * chance.uniform(0.55, 0.85)
    spots = chance.choice(PIP_LAYOUTS[count])
    if name in ("sword", "baton"):
        width, height = width * 0.55, chance.uniform(0.25, 0.7 if count < 4 else 0.4)
    if name in GERMAN_SIGNS:  # Two columns on a stalk, acorns and leaves pointing outwards.
        rows = chance.choice([(count + 1) // 2, (count + 1) // 2 * 2])
        spots = [(x, y) for y in np.linspace(0, 1, rows) for x in (0.0, 1.0)]
        spots += [(0.5, -0.04)] * (count % 2)
        height = min(height, 1.1 / rows)
        if chance.happens(0.7):
            stalk = np.full((8, 8, 3), chance.choice(PRINTING_INKS), np.uint8)
            stamp(face, resized(stalk, chance.uniform(0.015, 0.08), 0.75), 0.5, 0.5)
        if chance.happens(0.4):
            small = resized(chance.choice([any_figure, scenery])(art, chance), 0.45, 0.25)
            stamp(face, small, 0.5, chance.choice([0.4, 0.5, 0.82]))
    sideways = name in ("acorn", "leaf") and chance.happens(0.7)
    for x, y in spots:
        turned = np.rot90(sign, round(1 - 2 * x)) if sideways else sign
        place = inset_x + x * (1 - 2 * inset_x), inset_y + y * (1 - 2 * inset_y)
        paint(face, resized(turned, width, height), *place)


def _draw_court(face: Pixels, sign: Pixels, art: Art, chance: Chance) -> None:
    picture = chance.choice([any_figure, any_figure, any_figure, scenery])(art, chance)
    stamp(face, resized(picture, chance.uniform(0.6, 0.9), chance.uniform(0.75, 0.92)), 0.5, 0.5)
    width, inset = chance.uniform(0.17, 0.32), chance.uniform(0.17, 0.25)
    y = chance.choice([0.14, 0.14, 0.18, 0.38])
    for x in chance.choice([[inset], [1 - inset], [inset, 1 - inset]]):
        paint(face, resized(sign, width, width * 0.75), x, y)
    if chance.happens(0.5):
        face[:] = double_ended(face)


def _game_card(art: Art, chance: Chance) -> Pixels:
    """A big number or a picture on a coloured ground."""
    face, ground = blank_face(), chance.near(chance.choice([*PRINTING_INKS, OUTLINE]), 35)
    frame(face, chance.uniform(0.03, 0.09), chance.uniform(0.02, 0.06), ground, cv2.FILLED)
    radii = chance.randint(50, 75), chance.randint(70, 125)
    line = chance.choice([cv2.FILLED, 7])
    cv2.ellipse(face, (100, 144), radii, chance.spread(35), 0, 360, (255, 255, 255), line)
    mask = glyph(chance.choice(chance.choice(art.fonts)).path, chance.choice("0123456789+"), 2)
    white, coloured = (
        np.dstack([np.full((*mask.shape, 3), ink, np.uint8), mask]) for ink in (255, ground)
    )
    middle = coloured if line == cv2.FILLED else white
    paint(face, resized(chance.choice([middle, chance.choice(art.things)]), 0.35, 0.33), 0.5, 0.5)
    paint(face, resized(white, 0.12, 0.12), 0.18, 0.14)
    paint(face, resized(np.rot90(white, 2), 0.12, 0.12), 0.82, 0.86)
    return face
