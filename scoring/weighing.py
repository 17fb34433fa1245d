"""Weighs what the unsure cards of a table may be, by what is known of the deal."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress, product
from math import prod
from operator import getitem
from statistics import fmean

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
    tables = [cards for cards in product(*cells) if len(set(cards)) == SIZE]
    if not tables:
        return list(cells)
    priors = [prod(map(getitem, cells, cards)) for cards in tables]
    fits = [_likelihood(Table(cards), start, shown) for cards in tables]
    return [
        _updated(cell, [cards[at] for cards in tables], priors, fits)
        for at, cell in enumerate(cells)
    ]


def _updated(old: Chances, cards: list[Card], priors: list[float], fits: list[float]) -> Chances:
    """By each card's mean fit. The old chances already allow for a deck's having each card once."""
    new = dict.fromkeys(old, 0.0)
    for card in set(cards):
        is_it = [one == card for one in cards]
        new[card] = old[card] * fmean(compress(fits, is_it), list(compress(priors, is_it)))
    return {card: chance / sum(new.values()) * sum(old.values()) for card, chance in new.items()}


def _likelihood(table: Table, start: Cell | None, shown: Collection[Card]) -> float:
    answers = _chance_of_answers(Position.of_table(table, start)) if start else 1
    return answers * float(SHOWN_ODDS ** sum(card in shown for card in table.cards))


def _chance_of_answers(deal: Position) -> float:
    """That players who choose blindly give just these. A forced answer is the likeliest."""
    chance = 1.0
    for turn in filter(is_answer, range(SIZE)):
        position = deal.before(turn)
        legal, hand = position.legal, position.hand(position.role)
        chance *= 1 / len(legal) if deal.played[turn] in legal else REVOKE_CHANCE / len(hand)
    return chance
