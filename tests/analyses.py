"""What the networks might say of a photo, made up so that a test can choose it."""

import numpy as np

from scoring import Suit
from vision.evidence import CardEvidence
from vision.geometry import rectangle
from vision.grid import fit_grids
from vision.letters import GLYPHS
from vision.reading import PhotoAnalysis

QUAD = rectangle(0, 0, 90, 130)
SUITS = list(Suit)


def evidence_of(index, rival=None, quad=QUAD, is_card=1, figure=None):
    """`index` is a glyph and a suit, such as "VH". `figure` is one of "AJQK", or tells nothing."""
    chances = np.full((len(SUITS), len(GLYPHS) - 1), 1e-8)
    for written, chance in [(index, 0.58), (rival, 0.42)] if rival else [(index, 1)]:
        chances[SUITS.index(written[-1]), GLYPHS.index(written[:-1])] = chance
    figures = np.array([1 + 9 * (letter == figure) for letter in "AJQK"])
    return CardEvidence(quad, is_card, 0, chances / chances.sum(), figures / figures.sum())


def analysis_of(table, doubts):
    """Rows of indices split by "/". A "-" is a gap, and `doubts` names a rival for some cards."""
    rows = [row.split() for row in table.split("/")]
    lying = [(x, y, one) for y, row in enumerate(rows) for x, one in enumerate(row) if one != "-"]
    evidence = [
        evidence_of(one, rival=doubts.get(at), quad=rectangle(50 + 100 * x, 70 + 140 * y, 90, 130))
        for at, (x, y, one) in enumerate(lying)
    ]
    return PhotoAnalysis(evidence, fit_grids([one.quad for one in evidence]), 1)
