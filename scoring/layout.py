"""The face-up cards that a camera sees at rest, and which of them are plays, in what order."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scoring.cards import Card, Rank
from scoring.play import CORNERS, snake
from scoring.position import is_answer
from scoring.table import SIZE, Cell, Table

# Seeing a lead before its answer puts the true corner 2 ahead of the one opposite. A camera that
# pans finds one row before the other throughout, whereas the leads alternate.
MIN_START_MARGIN = 6

Snake = tuple[Card, ...]  # In the order of play.
Neighbours = Mapping[Card, Collection[Card]]


@dataclass(frozen=True)
class Layout:
    since: Mapping[Card, float] = field(default_factory=dict)  # When each was first in its place.
    gone: Collection[Card] = ()  # Those of them that have long been out of sight.
    beside: Neighbours = field(default_factory=dict)  # Side by side, as in a row.
    opposite: Neighbours = field(default_factory=dict)  # End to end, as a lead and its answer.
    table: Table | None = None  # If twelve that are all in sight make two rows of six.
    other_ranks: Mapping[Card, Sequence[Rank]] = field(default_factory=dict)  # Of unsure cards.
    has_covered: bool = False  # Whether a card of the table seems to have a hand on it.

    @property
    def present(self) -> set[Card]:
        return self.since.keys() - self.gone

    def plays(self, earlier: Sequence[Card] = ()) -> Snake:
        """The cards on the snake, in their likeliest order. `earlier` is the last such answer.

        An earlier play that is out of sight lies under a hand if a later one shows, and has been
        taken back if none does. A lone card may be an open one, so it counts only once answered.
        """
        present = self.present
        choices = [present | (self.since.keys() & earlier[at : at + 1]) for at in range(SIZE)]
        leads = sorted(choices[0])
        snakes = [found for lead in leads for found in self._snakes((lead,), choices)]
        for found in sorted(snakes, key=lambda one: (-self._order(one), -len(present & {*one}))):
            is_possible = len(found) > 1 and found[-1] in present and self._order(found) >= 0
            if is_possible and not self._begins_in_a_row(found):
                return found
        return ()

    def start(self) -> Cell | None:
        """The corner of the table where the Director led, if enough of the play was seen."""
        if not (table := self.table):
            return None
        orders = {at: self._order([table[cell] for cell in snake(at)]) for at in CORNERS}
        best, second, *_ = sorted(CORNERS, key=lambda at: -orders[at])
        return best if orders[best] - orders[second] >= MIN_START_MARGIN else None

    def played(self) -> Snake | None:
        """The table in the order of play, if it was seen to grow from its first two cards."""
        if not self.table or not (start := self.start()):
            return None
        cards = tuple(self.table[cell] for cell in snake(start))
        return None if len({self.since[card] for card in cards[:3]}) == 1 else cards

    def _order(self, cards: Sequence[Card]) -> int:
        """How many cards came after the one before them, less how many came before it."""
        times = pairwise(self.since[card] for card in cards)
        return sum((after > before) - (after < before) for before, after in times)

    def _snakes(self, begun: Snake, choices: list[set[Card]]) -> Iterator[Snake]:
        """`begun`, and all that go on from it. `choices` are the cards that each turn may have."""
        yield begun
        turn = len(begun)
        for card in (self.opposite if is_answer(turn) else self.beside).get(begun[-1], ()):
            is_in_line = turn == 1 or not is_answer(turn) or card in self.beside.get(begun[-3], ())
            if turn < SIZE and card in choices[turn] and card not in begun and is_in_line:
                yield from self._snakes((*begun, card), choices)

    def _begins_in_a_row(self, found: Snake) -> bool:
        """Open cards lie side by side from the start, but the first two plays are laid alone."""
        return any(
            other not in found and other not in self.gone and self.since[other] <= self.since[card]
            for card in found[:2]
            for other in self.beside.get(card, ())
        )
