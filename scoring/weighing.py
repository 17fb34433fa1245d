"""Weighs what the unsure cards of a table may be, by what is known of the deal."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import prod

from scoring.cards import Card
from scoring.doubt import MAX_TABLES
from scoring.position import Position, is_answer
from scoring.table import SIZE, Cell, Table

# Both are cautious, since players do revoke, and a card can be misread wherever it lies.
REVOKE_CHANCE = 0.2
SHOWN_ODDS = 10  # For a card that was seen earlier in the deal, all of whose cards get played.

Chances = Mapping[Card, float]


def weighed(cells: Sequence[Chances], start: Cell | None, shown: Collection[Card]) -> list[Chances]:
    """Bayes' rule over the tables that the cells' chances allow. Each cell keeps its sum.

    `start` is where the Director led, if that is known. A sure card has one name, and so keeps it.
    """
    if prod(map(len, cells)) > MAX_TABLES:
        return list(cells)
    weights: list[dict[Card, float]] = [defaultdict(float) for _ in cells]
    for cards in product(*cells):
        if len(set(cards)) == SIZE:
            weight = prod(cell[card] for cell, card in zip(cells, cards, strict=True))
            weight *= SHOWN_ODDS ** sum(card in shown for card in cards)
            weight *= _chance_of_answers(Position.of_table(Table(cards), start)) if start else 1
            for cell_weights, card in zip(weights, cards, strict=True):
                cell_weights[card] += weight
    if not (total := sum(weights[0].values())):
        return list(cells)
    return [
        {card: new[card] / total * sum(old.values()) for card in old}
        for old, new in zip(cells, weights, strict=True)
    ]


def _chance_of_answers(deal: Position) -> float:
    """That players who choose blindly give just these. A forced answer is the likeliest."""
    chance = 1.0
    for turn in filter(is_answer, range(SIZE)):
        position = deal.before(turn)
        legal, hand = position.legal, position.hand(position.role)
        chance *= 1 / len(legal) if deal.played[turn] in legal else REVOKE_CHANCE / len(hand)
    return chance
