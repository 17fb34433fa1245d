"""Where a match stands. Player 0 directs the first deal and player 1 the second."""

from collections.abc import Sequence
from dataclasses import dataclass

REGULAR_DEALS = 8
EXTRA_DEALS = 2


def director_of(deal_number: int) -> int:
    return (deal_number - 1) % 2


@dataclass(frozen=True)
class Standing:
    running_totals: tuple[tuple[int, int], ...]  # After each deal that counts.
    length: int  # How many deals the match has, as far as is known.

    @property
    def played(self) -> int:
        return len(self.running_totals)

    @property
    def totals(self) -> tuple[int, int]:
        return self.running_totals[-1] if self.running_totals else (0, 0)

    @property
    def winner(self) -> int | None:
        return int(self.totals[1] > self.totals[0]) if self.played == self.length else None

    @property
    def needed_to_win(self) -> int | None:
        """Before the last deal, the least that its Director must score."""
        if self.played != self.length - 1:
            return None
        return max(0, self.totals[0] - self.totals[1] + 1)


def standing(points: Sequence[int]) -> Standing:
    """Deals after the deciding one do not count. A correction can leave such deals behind.

    >>> standing([5, 5] * 4).length, standing([5, 5] * 3 + [5, 6, 9, 0]).totals
    (10, (20, 21))
    """
    totals, running, length = [0, 0], [], REGULAR_DEALS
    for number, scored in enumerate(points, 1):
        if number > length:
            break
        totals[director_of(number)] += scored
        running.append((totals[0], totals[1]))
        if number == length and totals[0] == totals[1]:
            length += EXTRA_DEALS
    return Standing(tuple(running), length)
