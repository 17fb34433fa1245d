"""Follows the play on a table, and decides each deal once."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from scoring.cards import Card
from scoring.doubt import doubts_that_matter
from scoring.layout import Layout
from scoring.shapes import Runs
from scoring.table import CELLS, SIZE, Cell, Table

# Seconds to wait for a better view of a card that could change the score.
PATIENCE, PATIENCE_IF_COVERED = 0.7, 15
SAME_DEAL = 9  # Two deals share so many cards once in 100,000 times.
MAX_STRAYS = 2  # Among more face-up cards, two rows are a deal only if they were seen played.


@dataclass(frozen=True)
class FinishedDeal:
    number: int  # From 1, in the order in which the deals were first seen.
    at: float  # When it was decided, or else when it was finished.
    table: Table
    start: Cell | None
    played: tuple[Card, ...] | None
    doubts: tuple[Cell, ...]  # The unsure cells that could change the score.


class Follower:
    """Give it each new layout with `see`, and ask it to `decide` as time passes."""

    def __init__(self, runs: Runs) -> None:
        self.runs = runs
        self.plays: tuple[Card, ...] = ()
        # The last finished table, until it is swept up. It changes if cards are replayed or seen
        # better, but keeps its number.
        self.deal: FinishedDeal | None = None
        self._layout = Layout()
        self._decided: list[FinishedDeal] = []

    def see(self, layout: Layout, time: float) -> None:
        self._layout, self.plays = layout, layout.plays(self.plays)
        if not (self._is_waiting and self._is_swept):  # Else `decide` has yet to report it.
            self._take_table(time)

    def decide(
        self, time: float, is_last_chance: bool = False, is_still: bool = False
    ) -> FinishedDeal | None:
        """The deal, the first time that it is sure, or that waiting would not help.

        While the picture `is_still`, no better view is on its way, unless a card is covered.
        """
        if not self.deal or not self._is_waiting:
            return None
        patience = PATIENCE if self.deal.doubts and not is_still else 0
        if self._layout.has_covered:  # Whatever its rank, it may be no card at all.
            patience = PATIENCE_IF_COVERED
        is_ripe = self._layout.table and time - self.deal.at >= patience
        if not (is_ripe or self._is_swept or is_last_chance):
            return None
        self.deal = decided = replace(self.deal, at=time)
        self._decided.append(decided)
        self._take_table(time)
        return decided

    @property
    def _is_waiting(self) -> bool:
        return self.deal is not None and self.deal.number > len(self._decided)

    @property
    def _is_swept(self) -> bool:
        return self.deal is not None and 2 * _shared(self.deal, self._layout.present) <= SIZE

    def _take_table(self, time: float) -> None:
        layout, table, start = self._layout, self._layout.table, self._layout.start()
        if self._is_swept:
            self.deal = None
        if not table or (len(layout.present) > SIZE + MAX_STRAYS and not start):
            return
        ranks = {at: layout.other_ranks.get(card, ()) for at, card in enumerate(table.cards)}
        doubts = tuple(CELLS[at] for at in doubts_that_matter(table, ranks, self.runs))
        known = self.deal if self._is_waiting else self._decided_as(table)
        number, at = (known.number, known.at) if known else (len(self._decided) + 1, time)
        self.deal = FinishedDeal(number, at, table, start, layout.played(), doubts)

    def _decided_as(self, table: Table) -> FinishedDeal | None:
        """The same cards are the same deal, unless they were seen to be played anew."""
        played = self._layout.played()
        for deal in reversed(self._decided):
            is_anew = played and all(self._layout.since[card] > deal.at for card in played)
            if _shared(deal, table.cards) >= SAME_DEAL and not is_anew:
                return deal
        return None


def _shared(deal: FinishedDeal, cards: Collection[Card]) -> int:
    return sum(card in cards for card in deal.table.cards)
