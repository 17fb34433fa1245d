"""How the Director should divide the nine cards, found by successive halving.

A gift is the three cards given to the Defender, and there are 84. Each round rates the best gifts
so far on more samples of the Defender's hidden cards, and the worse ones drop out.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from random import Random

from scoring import shapes
from scoring.cards import DECK, Card
from scoring.errors import PositionProblem, TableError
from scoring.forecast import Forecast
from scoring.incremental import Incremental, run_to_end
from scoring.position import Position
from scoring.shapes import Runs
from scoring.view import PART, check_distinct, sample_hidden

NINE = 3 * PART
ROUNDS = ((84, 10), (36, 14), (14, 28), (5, 48))  # Each round's gifts, and its new samples.
# The first cards are played at random, which leaves 2,880 lines of play to solve, not 518,400.
RANDOM_TURNS = 3
AFFINITY = {0: 2, 1: 2, 2: 1}  # How well two cards combine, by the distance between their ranks.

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
    return run_to_end(split_incrementally(nine, Runs(runs), seed))


def split_incrementally(
    cards: Sequence[Card], runs: Runs, seed: int, also: Gift = ()
) -> Incremental[tuple[Split, ...]]:
    """`also` is a gift that stays in every round, so that a player's own choice is rated."""
    nine, rng, forecast = sorted(cards), Random(seed), Forecast(RANDOM_TURNS, runs)
    hidden = sample_hidden([card for card in DECK if card not in nine], PART, rng)
    totals = Counter(dict.fromkeys(combinations(nine, PART), 0))
    for gifts, count in ROUNDS:
        best = [gift for gift, _ in totals.most_common(gifts)]
        kept = dict.fromkeys([*best, tuple(sorted(also))] if also else best)
        totals = Counter({gift: totals[gift] for gift in kept})
        for sample in islice(hidden, count):
            # Common random numbers: all gifts get the same opening, which lessens the noise.
            priority = {card: rng.random() for card in (*nine, *sample)}
            for gift in totals:
                position = Position(_without(nine, gift), (*gift, *sample))
                for _ in range(RANDOM_TURNS):
                    position = position.after(min(position.legal, key=priority.__getitem__))
                totals[gift] += max(forecast.values(position).values())
                yield
    tried = sum(count for _, count in ROUNDS)
    return tuple(
        Split(gift, *_shown_and_hidden(nine, gift), total / tried)
        for gift, total in totals.most_common()
    )


def prospect(nine: Sequence[Card], gift: Gift) -> Gift:
    """What a split plays for: a pair with a given card, else the longest run, else a kept pair.

    At least one of its cards is kept. It is empty if the kept cards are in no pair or run.
    """
    kept = _without(nine, gift)
    ranks = [card.rank.value for card in nine]
    runs = [
        tuple(nine[place] for place in shapes.in_rank_order(shape, ranks))
        for group in shapes.sequences(ranks)
        for shape in group
    ]
    runs.sort(key=lambda run: (-len(run), -len(_without(run, gift))))
    across, within = (
        [(one, other) for one, other in pairs if one.rank == other.rank]
        for pairs in (product(kept, sorted(gift)), combinations(kept, 2))
    )
    return next((cards for cards in (*across, *runs, *within) if _without(cards, gift)), ())


def _shown_and_hidden(nine: Sequence[Card], gift: Gift) -> tuple[Gift, Gift]:
    """A heuristic, as open-hand search cannot value secrecy: hide the cards that combine best."""

    def affinity(card: Card) -> int:
        steps = [(other.rank - card.rank) % shapes.RANK_COUNT for other in nine if other != card]
        return sum(AFFINITY.get(min(step, shapes.RANK_COUNT - step), 0) for step in steps)

    kept = sorted(_without(nine, gift), key=affinity)
    return tuple(sorted(kept[:PART])), tuple(sorted(kept[PART:]))


def _without(cards: Sequence[Card], gift: Gift) -> Gift:
    return tuple(card for card in cards if card not in gift)
