"""The running totals as two lines."""

from typing import NamedTuple

from scoring.match import Standing

LEFT, RIGHT, TOP, BOTTOM = 28, 312, 10, 104  # Of the plot, in a picture of 320 × 124.


class Chart(NamedTuple):
    lines: list[list[tuple[float, float]]]  # For each player, from before the first deal.
    deals: list[tuple[float, int]]
    levels: list[tuple[float, int]]


def chart_of(standing: Standing) -> Chart | None:
    if not standing.played:
        return None
    highest = max(10, -(-max(standing.totals) // 10) * 10)

    def x(deal: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * deal / standing.length, 1)

    def y(total: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * total / highest, 1)

    totals = [(0, 0), *standing.running_totals]
    return Chart(
        [[(x(deal), y(both[player])) for deal, both in enumerate(totals)] for player in (0, 1)],
        [(x(deal), deal) for deal in range(1, standing.length + 1)],
        [(y(total), total) for total in (0, highest // 2, highest)],
    )
