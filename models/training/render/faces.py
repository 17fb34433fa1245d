"""Draws card faces. A card is numbered suit × 13 + rank − 1, as in `scoring.cards.DECK`."""

from typing import NamedTuple

import cv2
import numpy as np

from models.training.render.art import FACE_HEIGHT, FACE_WIDTH, Art, glyph
from models.training.render.freehand import portrait, repainted, rosette
from models.training.render.ink import blank_face, frame, inked, resized, stamp, stamp_both_ends
from models.training.render.pictures import recoloured, scenery
from models.training.render.pips import SPADES
from models.training.render.rng import Colour, Rng
from models.training.render.style import Style, index_mask
from vision.geometry import Pixels

Spots = list[tuple[float, float]]
Box = tuple[float, float, float, float]  # Left, top, width and height, as shares of the face.
USUAL_INDEX_BOX = (0.04, 0.03, 0.13, 0.12)


class Print(NamedTuple):
    """What a French-suited face shows."""

    suit: int
    glyph: str
    rank: int  # For a court, that of its figure.
    index_box: Box
    four_indices: bool = False


def _sides(*heights: float) -> Spots:
    return [(x, y) for y in heights for x in (0.0, 1.0)]


def _middle(*heights: float) -> Spots:
    return [(0.5, y) for y in heights]


PIP_LAYOUTS: dict[int, list[Spots]] = {
    2: [_middle(0, 1)],
    3: [_middle(0, 0.5, 1)],
    4: [_sides(0, 1)],
    5: [_sides(0, 1) + _middle(0.5)],
    6: [_sides(0, 0.5, 1)],
    7: [
        _sides(0, 0.5, 1) + _middle(0.25),
        _sides(0, 0.5, 1) + _middle(0.25),
        _sides(0.2, 0.8) + _middle(0, 0.5, 1),
    ],
    8: [_sides(0, 0.5, 1) + _middle(0.25, 0.75), _sides(0, 1 / 3, 2 / 3, 1)],
    9: [
        _sides(0, 1 / 3, 2 / 3, 1) + _middle(0.5),
        _sides(0, 1 / 3, 2 / 3, 1) + _middle(0.5),
        _sides(0, 1 / 3, 2 / 3, 1) + _middle(1 / 6),
        _sides(0, 0.5, 1) + _middle(0.2, 0.5, 0.8),
    ],
    10: [
        _sides(0, 1 / 3, 2 / 3, 1) + _middle(1 / 6, 5 / 6),
        _sides(0, 0.37, 0.63, 1) + _middle(0.2, 0.8),
    ],
}


def draw_face(card: int, style: Style, art: Art, rng: Rng) -> tuple[Pixels, Print]:
    suit, rank = card // 13, card % 13 + 1
    face, ink, shown = blank_face(), style.inks[suit], rank
    if style.printed:
        shrink = rng.uniform(0.9, 1)
        stamp(face, resized(style.deck.faces[suit, rank - 1], shrink, (1 + shrink) / 2), 0.5, 0.5)
        return face, Print(suit, style.index_of(rank), rank, USUAL_INDEX_BOX)
    # Souvenir decks have a picture on every card.
    pictured = style.picture_aces if rank == 1 else style.misleading and rng.happens(0.015)
    if pictured:
        _draw_picture(face, style, suit, art, rng)
    elif rank > 10:
        # Figures often belong to another rank, so that the letter is read and not guessed.
        shown = rng.randint(11, 13) if style.misleading else rank
        _draw_court(face, style, suit, shown, art, rng)
        # A figure is still one beside a number, so that the face is a witness of its own.
        rank = rng.randint(2, 10) if art.freehand and rng.happens(0.07) else rank
    elif rank == 1:
        _draw_ace(face, style, suit, art, rng)
    else:
        _draw_pips(face, style, suit, rank, ink, rng)
    if style.boxed and (pictured or shown > 10 or rng.happens(0.3)):
        inset = max(0.015, style.index_x - style.index_width * 0.62)
        frame(face, inset, max(0.012, style.index_top - 0.012), rng.colour(0, 90), 1)
    _draw_indices(face, style, suit, rank, pictured or not 1 < shown <= 10, rng)
    half = style.index_width / 2
    box = (style.index_x - half, style.index_top, 2 * half, style.index_height)
    return face, Print(suit, style.index_of(rank), shown, box, style.four_indices)


def _draw_picture(face: Pixels, style: Style, suit: int, art: Art, rng: Rng) -> None:
    width, height = rng.uniform(0.62, 0.92), rng.uniform(0.55, 0.92)
    stamp(face, resized(scenery(art, rng), width, height), 0.5, 0.5)
    for line in range(rng.randint(0, 2)):
        name = glyph(style.font.path, rng.choice(["OLD TOWN HALL", "ROYAL PALACE", "HARBOUR"]))
        caption = inked(resized(name, rng.uniform(0.3, 0.55), 0.028), (30, 30, 30))
        stamp_both_ends(face, caption, 0.5, 0.09 + 0.04 * line, halo=1)
    if rng.happens(0.6):
        middle, radius = (FACE_WIDTH // 2, FACE_HEIGHT // 2), rng.randint(24, 38)
        cv2.circle(face, middle, radius, (255, 255, 255), cv2.FILLED, cv2.LINE_AA)
        cv2.circle(face, middle, radius, (30, 30, 30), 1, cv2.LINE_AA)
        stamp(face, _pip(style, suit, style.inks[suit], radius * 1.4 / FACE_WIDTH), 0.5, 0.5)


def _pip(style: Style, suit: int, ink: Colour, width: float) -> Pixels:
    return inked(resized(style.pips[suit], width, width * style.pip_stretch), ink)


def _draw_indices(
    face: Pixels, style: Style, suit: int, rank: int, on_picture: bool, rng: Rng
) -> None:
    ink, is_wide = style.inks[suit], len(style.index_of(rank)) > 1
    width = style.index_width * (rng.uniform(1, 1.4) if is_wide else rng.uniform(0.9, 1.15))
    index = inked(resized(index_mask(style, rank, rng), width, style.index_height * 1.08), ink)
    pip = _pip(style, suit, ink, style.index_pip)
    pip_y = style.index_top + style.index_height + rng.uniform(0.008, 0.03)
    pip_y += style.index_pip * style.pip_stretch / 2
    halo = rng.randint(0, 3) if on_picture else None
    has_pip = not style.misleading or rng.happens(0.96)
    for x in (style.index_x, 1 - style.index_x)[: 1 + style.four_indices]:
        if has_pip:
            stamp_both_ends(face, pip, x, pip_y, halo)
        stamp_both_ends(face, index, x, style.index_top + style.index_height / 2, halo)


def _draw_pips(face: Pixels, style: Style, suit: int, rank: int, ink: Colour, rng: Rng) -> None:
    if rng.happens(0.3 if style.jumbo else 0.04):
        _draw_panel(face, style, rng)
    # A few faces show the wrong number of pips, so that the index has the last word.
    count = rng.randint(2, 10) if style.misleading and rng.happens(0.05) else rank
    spots = rng.choice(PIP_LAYOUTS[count])
    pip = _pip(style, suit, ink, style.pip * (rng.uniform(0.82, 1) if len(spots) > 7 else 1))
    for x, y in spots:
        mark = cv2.flip(pip, -1) if y > 0.5 else pip
        stamp(
            face,
            mark,
            style.pip_x + x * (1 - 2 * style.pip_x),
            style.pip_y + y * (1 - 2 * style.pip_y),
        )


def _draw_panel(face: Pixels, style: Style, rng: Rng) -> None:
    inset_x, inset_y = min(0.3, style.index_x + style.index_width / 2), style.pip_y - 0.1
    if rng.happens(0.5):
        frame(face, inset_x, inset_y, rng.near((245, 238, 190), 15), cv2.FILLED)
    frame(face, inset_x, inset_y, rng.colour(0, 170), 1)


def _draw_court(face: Pixels, style: Style, suit: int, rank: int, art: Art, rng: Rng) -> None:
    figure, ink = style.deck.faces[suit, rank - 1].copy(), style.inks[suit]
    if is_borrowed := art.freehand and rng.happens(0.6):
        figure = _borrowed_figure(style, rank, rng)
    framed = style.jumbo or rng.happens(0.55)
    if framed:
        figure = figure[22:-22, 34:-34]
        width = 1 - 2 * min(0.3, style.index_x + style.index_width / 2 + rng.spread(0.02))
        height = rng.uniform(0.55, 0.8) if style.jumbo else rng.uniform(0.76, 0.92)
    else:
        figure[:84, :36] = figure[-84:, -36:] = figure[:84, -30:] = figure[-84:, :30] = 255
        width, height = rng.uniform(0.8, 1), rng.uniform(0.86, 1)
    figure = recoloured(resized(figure, width, height), rng)
    stamp(face, cv2.flip(figure, 1) if rng.happens(0.4) else figure, 0.5, 0.5)
    if framed or rng.happens(0.25):
        frame(
            face,
            (1 - width * 0.98) / 2,
            (1 - height * 0.98) / 2,
            rng.colour(0, 140),
            rng.randint(1, 2),
        )
    if rng.happens(0.75 if is_borrowed else 0.4):
        x = (1 - width) / 2 + (0.1 if framed else 0.2)
        pip = _pip(style, suit, ink, style.pip * rng.uniform(0.7, 1))
        stamp_both_ends(face, pip, rng.choice([x, x, 1 - x]), (1 - height) / 2 + 0.11, halo=3)


def _borrowed_figure(style: Style, rank: int, rng: Rng) -> Pixels:
    """From any suit and without its pips, so that a court's suit is read and not remembered."""
    figure = np.array(rng.choice(style.deck.faces[: len(style.pips), rank - 1]))
    figure[:84, :70] = figure[-84:, -70:] = figure[:70, -58:] = figure[-70:, :58] = 255
    if rng.happens(0.3):
        return figure
    figure = repainted(figure, rng)
    return portrait(figure, rng) if rng.happens(0.35) else figure


def _draw_ace(face: Pixels, style: Style, suit: int, art: Art, rng: Rng) -> None:
    ink = style.inks[suit]
    if art.freehand and rng.happens(0.25):
        _draw_medallion(face, style, suit, rng)
        return
    if not rng.happens(0.75 if suit == SPADES else 0.25):
        stamp(face, _pip(style, suit, ink, style.pip * rng.uniform(1, 1.6)), 0.5, 0.5)
        return
    width = rng.uniform(0.3, 0.72)
    if rng.happens(0.5):
        wreath = _filigree(rng) * _ring(rng)
        colour = ink if rng.happens(0.6) else rng.colour(0, 200)
        stamp(
            face,
            inked(resized(wreath, min(0.8, width * 1.35), min(0.75, width * 1.1)), colour),
            0.5,
            0.5,
        )
    elif rng.happens(0.2):
        emblem = style.deck.faces[4, rng.randint(0, 1), 50:-50, 40:-40]
        stamp(face, resized(emblem, 0.62, 0.55), 0.5, 0.5)
        width = 0.3
    shape = cv2.resize(style.pips[suit], (128, 128))
    if rng.happens(0.75):
        inside = cv2.erode(
            shape, np.ones((3, 3), np.uint8), iterations=rng.randint(1, 9), borderValue=0
        )
        shape = cv2.subtract(shape, np.minimum(inside, _filigree(rng)))
    stamp(
        face,
        inked(resized(shape, width, width * style.pip_stretch), ink),
        0.5,
        rng.uniform(0.43, 0.52),
    )
    for line in range(rng.randint(0, 3)):
        maker = glyph(
            style.font.path, rng.choice(["PLAYING CARD CO", "MADE IN 1824", "No 808 Quality"])
        )
        stamp(
            face,
            inked(resized(maker, rng.uniform(0.25, 0.55), 0.03), ink),
            0.5,
            0.76 + 0.05 * line,
        )


def _draw_medallion(face: Pixels, style: Style, suit: int, rng: Rng) -> None:
    width, ink = rng.uniform(0.45, 0.85), style.inks[suit]
    height = width * rng.uniform(0.65, 0.9)
    for colour in (rng.choice([ink, rng.colour(0, 220)]) for _ in range(rng.randint(1, 2))):
        stamp(face, inked(resized(rosette(rng), width, height), colour), 0.5, 0.5)
    clearing = [round(side * width * 0.3) for side in (FACE_WIDTH, FACE_WIDTH * 1.1)]
    middle = FACE_WIDTH // 2, FACE_HEIGHT // 2
    cv2.ellipse(face, middle, clearing, 0, 0, 360, (255, 255, 255), cv2.FILLED, cv2.LINE_AA)
    stamp(face, _pip(style, suit, ink, width * rng.uniform(0.3, 0.6)), 0.5, 0.5)


def _filigree(rng: Rng) -> Pixels:
    bumps = rng.randint(5, 18)
    half = np.abs(rng.clouds(64, 128, bumps, 2 * bumps)) < rng.uniform(0.25, 0.9)
    return np.hstack([half, half[:, ::-1]]).astype(np.uint8) * 255


def _ring(rng: Rng) -> Pixels:
    ring = np.zeros((128, 128), np.uint8)
    cv2.circle(ring, (64, 64), 63, 1, cv2.FILLED)
    cv2.circle(ring, (64, 64), rng.randint(20, 56), 0, cv2.FILLED)
    return ring
