"""How the Director should divide the nine cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from scoring import shapes
from scoring.cards import DECK, Card
from scoring.errors import PositionProblem, TableError
from scoring.forecast import Forecast
from scoring.position import Position
from scoring.shapes import Runs
from scoring.thought import Thought, concluded
from scoring.view import PART, check_distinct, guesses

NINE = 3 * PART
# In each round so many of the best gifts so far meet so many more guesses.
ROUNDS = ((84, 10), (36, 14), (14, 28), (5, 48))
RANDOM_TURNS = 3  # The Director is next, and 2,880 lines of play are left of 518,400.
THREATS = {0: 2, 1: 2, 2: 1}  # What another card adds, by how far its rank is.

Gift = tuple[Card, ...]


@dataclass(frozen=True)
class Split:
    give: tuple[Card, ...]
    show: tuple[Card, ...]
    hide: tuple[Card, ...]
    expected: float  # The Director's points.


def split(cards: Iterable[Card], runs: Runs | str = Runs.SHEET, seed: int = 0) -> tuple[Split, ...]:
    """The best few ways, best first. Raises `TableError` unless these are nine different cards."""
    check_distinct(nine := tuple(cards))
    if len(nine) != NINE:
        raise TableError(PositionProblem.NINE_CARDS, count=len(nine))
    return concluded(splitting(nine, Runs(runs), seed))


def splitting(
    cards: Sequence[Card], runs: Runs, seed: int, also: Gift = ()
) -> Thought[tuple[Split, ...]]:
    """`also` is a gift to rate however poor it looks."""
    nine, chance, forecast = sorted(cards), Random(seed), Forecast(RANDOM_TURNS, runs)
    hidden = guesses([card for card in DECK if card not in nine], PART, chance)
    totals = Counter(dict.fromkeys(combinations(nine, PART), 0))
    for gifts, count in ROUNDS:
        best = [gift for gift, _ in totals.most_common(gifts)]
        kept = dict.fromkeys([*best, tuple(sorted(also))] if also else best)
        totals = Counter({gift: totals[gift] for gift in kept})
        for guess in islice(hidden, count):
            # All gifts meet the same cards and the same luck, so that their differences show.
            luck = {card: chance.random() for card in (*nine, *guess)}
            for gift in totals:
                position = Position(_without(nine, gift), (*gift, *guess))
                for _ in range(RANDOM_TURNS):
                    position = position.after(min(position.legal, key=luck.__getitem__))
                totals[gift] += max(forecast.values(position).values())
                yield
    tried = sum(count for _, count in ROUNDS)
    return tuple(
        Split(gift, *_shown_and_hidden(nine, gift), total / tried)
        for gift, total in totals.most_common()
    )


def _shown_and_hidden(nine: Sequence[Card], gift: Gift) -> tuple[Gift, Gift]:
    """With open hands this makes no difference. So it hides what the Defender could most use."""

    def threat(card: Card) -> int:
        steps = [(other.rank - card.rank) % shapes.RANK_COUNT for other in nine if other != card]
        return sum(THREATS.get(min(step, shapes.RANK_COUNT - step), 0) for step in steps)

    kept = sorted(_without(nine, gift), key=threat)
    return tuple(sorted(kept[:PART])), tuple(sorted(kept[PART:]))


def _without(cards: Sequence[Card], gift: Gift) -> Gift:
    return tuple(card for card in cards if card not in gift)
