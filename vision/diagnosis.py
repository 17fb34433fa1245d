"""Says why cards could not be read: a fault of the picture, of the deck, or of the framing."""

import numpy as np

from vision import thresholds
from vision.crops import FACE_FRAME, Frame
from vision.errors import LayoutProblem
from vision.evidence import CardEvidence
from vision.geometry import Floats, Quad, shorter_side
from vision.picture import Picture

_PRINT = Frame(FACE_FRAME.width, FACE_FRAME.height, margin=-0.04)  # A card without its edge.


def find_fault(
    photo: Picture, cards: list[CardEvidence], unread: list[CardEvidence], gaps: list[Quad]
) -> LayoutProblem | None:
    """`unread` look like cards but like none of the 52, and `gaps` are a table's empty cells.

    The picture is judged first, so that the deck is blamed only for cards that are seen clearly.
    """
    quads = [card.quad for card in (*cards, *unread)]
    if not quads:
        is_dark = np.percentile(photo.rgb[::8, ::8], 99) < thresholds.MIN_PAPER_LEVEL
        return LayoutProblem.TOO_DARK if is_dark else LayoutProblem.NO_CARDS
    faces = np.array([_PRINT.cut(photo, quad) for quad in quads], np.float32)
    greys = faces.mean(3)
    ink, paper = np.percentile(greys, (1, 90), axis=(1, 2))
    sides = list(map(shorter_side, quads))
    sharpness = _steepest_edges(greys) / (paper - ink + 1)
    is_deck = (
        sum(card.is_foreign for card in (*cards, *unread))
        > sum(card.is_clear for card in cards) + 1 / 2
    )
    # An empty cell that is as pale as the cards holds a part of one.
    pale = [gap for gap in gaps if np.median(_PRINT.cut(photo, gap)) > np.median(paper + ink) / 2]
    faults = {
        LayoutProblem.TOO_DARK: np.median(paper) < thresholds.MIN_PAPER_LEVEL,
        LayoutProblem.TOO_FAR: np.median(sides) < thresholds.MIN_CARD_PIXELS,
        LayoutProblem.BLURRED: np.median(sharpness) < thresholds.MIN_SHARPNESS,
        LayoutProblem.TOO_BRIGHT: np.median(ink) > thresholds.MAX_INK_LEVEL,
        LayoutProblem.FOREIGN_SUITS: is_deck and _has_other_inks(faces),
        LayoutProblem.UNKNOWN_DESIGN: is_deck,
        LayoutProblem.NO_CARDS: all(card.clarity < 1 / 2 for card in cards),
        **_cut_off(photo, [*pale, *(card.quad for card in unread)]),
    }
    return next(filter(faults.get, faults), None)


def _steepest_edges(greys: Floats) -> Floats:
    """In the direction where they are least steep, since a shaken camera blurs only one way."""
    steps = (np.abs(np.diff(greys, axis=axis)) for axis in (1, 2))
    return np.asarray(np.min([np.percentile(step, 99.5, axis=(1, 2)) for step in steps], axis=0))


def _has_other_inks(faces: Floats) -> bool:
    """French pips are red or black, and both inks have as much green as blue."""
    paper = np.percentile(faces, 90, axis=(1, 2), keepdims=True)
    _, green, blue = np.moveaxis(faces / (paper + 1), 3, 0)
    tints = np.percentile(np.abs(green - blue), 98.5, axis=(1, 2))
    # Below the median, since half the cards may be courts, which have many inks in any deck.
    return bool(np.percentile(tints, 40) > thresholds.MAX_INK_TINT)


def _cut_off(photo: Picture, quads: list[Quad]) -> dict[LayoutProblem, bool]:
    x, y = np.reshape(quads, (-1, 2)).T
    return {
        LayoutProblem.CUT_OFF_LEFT: bool((x < 0).any()),
        LayoutProblem.CUT_OFF_RIGHT: bool((x > photo.size[0]).any()),
        LayoutProblem.CUT_OFF_TOP: bool((y < 0).any()),
        LayoutProblem.CUT_OFF_BOTTOM: bool((y > photo.size[1]).any()),
    }
