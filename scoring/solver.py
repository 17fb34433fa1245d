"""Best play with both hands open. Answers are kept, since a review often asks the same."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from scoring.cards import Card
from scoring.forecast import Forecast
from scoring.play import Role
from scoring.position import Position
from scoring.shapes import Runs


@lru_cache(1024)
def values(position: Position, runs: Runs) -> Mapping[Card, int]:
    """The Director's points after each legal card, if both play best from there."""
    return Forecast(position.turn, runs).values(position)


def best_first(cards: Iterable[Card], points: Mapping[Card, float], role: Role) -> list[Card]:
    """Equally good cards keep their order."""
    return sorted(cards, key=lambda card: -role.sign * points[card])


def best_card(position: Position, runs: Runs, preferred: Sequence[Card] = ()) -> Card:
    """Of equally good cards, the one that `preferred` has at this turn."""
    if len(legal := position.legal) == 1:
        return legal[0]
    points, wished = values(position, runs), preferred[position.turn : position.turn + 1]
    return best_first(sorted(points, key=lambda card: card not in wished), points, position.role)[0]


def value(position: Position, runs: Runs) -> int:
    """The Director's points if both play best from here."""
    if position.is_over:
        return values(position.before(-1), runs)[position.played[-1]]
    return values(position, runs)[best_card(position, runs)]


def played_out(position: Position, runs: Runs, preferred: Sequence[Card] = ()) -> Position:
    while not position.is_over:
        position = position.after(best_card(position, runs, preferred))
    return position
