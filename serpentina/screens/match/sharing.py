"""A match's result as text and as a picture, whatever the players are called."""

import textwrap
from typing import Any

from serpentina.screens.match.chart import chart_of
from serpentina.storage.match import Match
from serpentina.words import Words, isolated

LETTERS_IN_A_LINE = 12
NAME_WIDTH, LARGEST_NAME = 160, 20  # In the picture's units.
WIDEST_LETTER = 1.15  # A bold W, in font sizes.


def facts(match: Match, words: Words) -> dict[str, Any]:
    points = [str(deal.points) for deal in match.counted_deals]
    sums = [" + ".join(points[seat::2]) or "0" for seat in (0, 1)]
    return {
        "text": _as_text(match, sums, words),
        "sums": sums,
        "names": list(map(_fitted, match.names)),
        "chart": chart_of(match.standing),
    }


def _as_text(match: Match, sums: list[str], words: Words) -> str:
    (left, right), standing = match.sides, match.standing
    names, totals = [isolated(_printable(name)) for name in match.names], standing.totals
    lines = [
        f"Serpentina: {names[left]} {totals[left]} : {totals[right]} {names[right]}",
        words("match.ended_early")
        if standing.winner is None
        else words("match.winner", name=names[standing.winner]),
        *(f"{names[seat]}: {sums[seat]}" for seat in match.sides),
    ]
    return "\n".join(lines)


def _fitted(name: str) -> tuple[list[str], float]:
    """Its lines, and a font size at which they fit."""
    lines = textwrap.wrap(_printable(name), LETTERS_IN_A_LINE)
    size = NAME_WIDTH / WIDEST_LETTER / max(map(len, lines))
    return lines, round(min(size, LARGEST_NAME, 2.2 * LARGEST_NAME / len(lines)), 1)


def _printable(name: str) -> str:
    """U+FFFE and U+FFFF would make the picture's SVG invalid."""
    return name.translate({0xFFFE: None, 0xFFFF: None})
