"""A pair's lead in matches won, as a chart: above the level line, the left player is ahead."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 300, 100
FEWEST_MATCHES, MOST_POINTS = 2, 150


class TrendChart(NamedTuple):
    level: float  # The height at which the two have won equally many.
    areas: tuple[str, str]  # The points of each side's polygon.
    greatest: tuple[int, int]  # Each side's greatest lead.


def trend_chart(leads: Sequence[int]) -> TrendChart | None:
    if (played := len(leads) - 1) < FEWEST_MATCHES:
        return None
    above, below = max(leads), -min(leads)
    shown = sorted({played * step // MOST_POINTS for step in range(MOST_POINTS + 1)})

    def y(lead: int) -> float:
        return round(HEIGHT * (above - lead) / (above + below), 1)

    def area(low: int, high: int) -> str:
        edge = (f"{WIDTH * at / played:.1f},{y(min(max(leads[at], low), high))}" for at in shown)
        return f"{' '.join(edge)} {WIDTH},{y(0)}"

    return TrendChart(y(0), (area(0, above), area(-below, 0)), (above, below))
