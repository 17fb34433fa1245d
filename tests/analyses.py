"""What the networks might say of a photo, made up so that a test can choose it."""

import numpy as np

from scoring import Suit, parse_card
from vision.evidence import CardEvidence
from vision.geometry import rectangle
from vision.grid import fit_grids
from vision.letters import GLYPHS
from vision.reading import PhotoAnalysis

QUAD = rectangle(0, 0, 90, 130)
SUITS = list(Suit)


def _chances(count, *likely):
    chances = np.full(count, 1e-5)
    for at, chance in likely:
        chances[at] += chance
    return chances / chances.sum()


def evidence_of(index, other_end=None, rival=None, quad=QUAD, in_view=(1, 1), is_card=1, face=None):
    """`index` is a glyph and a suit, such as "VH". Unless given, the face tells nothing."""

    def end(written):
        choices = [(written, 0.58), (rival, 0.42)] if rival else [(written, 1)]
        glyphs = _chances(len(GLYPHS), *((GLYPHS.index(one[:-1]), p) for one, p in choices))
        return glyphs, _chances(4, *((SUITS.index(one[-1]), p) for one, p in choices))

    glyphs, suits = map(np.array, zip(end(index), end(other_end or index), strict=True))
    ranks = _chances(13, *([(parse_card(face).rank - 1, 1)] if face else []))
    kinds = np.array([is_card, 0, 0, 1 - is_card])
    return CardEvidence(quad, kinds, ranks, _chances(4), np.array(in_view, float), glyphs, suits)


def analysis_of(table, doubts):
    """Rows of indices split by "/". A "-" is a gap, and `doubts` names a rival for some cards."""
    rows = [row.split() for row in table.split("/")]
    lying = [(x, y, one) for y, row in enumerate(rows) for x, one in enumerate(row) if one != "-"]
    evidence = [
        evidence_of(one, rival=doubts.get(at), quad=rectangle(50 + 100 * x, 70 + 140 * y, 90, 130))
        for at, (x, y, one) in enumerate(lying)
    ]
    return PhotoAnalysis(evidence, fit_grids([one.quad for one in evidence]), 1)
