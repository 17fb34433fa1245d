"""Compares readings with labels. A photo that cannot be read counts as a miss."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from benchmarks.readers import Reader
from scoring import Card, Table, score
from scoring.errors import InputError, Problem
from scoring.table import COLUMNS, SIZE
from vision.photo import Source
from vision.reading import SURE_FROM, Reading, SeenCard

Cards = tuple[Card | None, ...]


@dataclass(frozen=True)
class Outcome:
    """One photo's row in the report."""

    group: str
    photo: str
    expected: str
    read: str
    right: bool
    cards: int
    cards_right: int
    confidences: list[tuple[float, bool]]  # Of each card named, and whether it was right.
    phantoms: int = 0
    sure_mistakes: int = 0
    marked: bool = False
    silently_wrong: bool = False


def judge_scene(
    group: str,
    name: str,
    source: Source,
    expected: Sequence[Card],
    reader: Reader,
    covered: Collection[Card] = (),
    excused: Collection[Card] = (),
) -> Outcome:
    """A `covered` card may be named or left out. An `excused` one may be asked about instead."""
    try:
        seen = reader.cards(source)
    except InputError:
        seen = ()
    named = {_meant(card, expected, excused): card for card in seen}
    found = len(named.keys() & set(expected))
    wrong = [card for meant, card in named.items() if meant not in (*expected, *covered)]
    return Outcome(
        group,
        name,
        _written(sorted(expected)),
        _written(sorted(card.card for card in seen)),
        right=found == len(expected) and not wrong,
        cards=len(expected),
        cards_right=found,
        confidences=[(card.confidence, card.card in (*expected, *covered)) for card in seen],
        # The labels give no places, so a phantom is a wrong card beyond those that are missing.
        phantoms=max(0, len(wrong) - (len(expected) - found)),
        sure_mistakes=sum(not card.unsure for card in wrong),
    )


def _meant(seen: SeenCard, expected: Sequence[Card | None], excused: Collection[Card]) -> Card:
    """What an unsure card is, if it is one that the photo cannot tell and the answer is offered."""
    offered = [
        card for card, _ in seen.runners_up if card in excused and card.suit == seen.card.suit
    ]
    return offered[0] if seen.unsure and offered and seen.card not in expected else seen.card


def judge_table(
    group: str,
    name: str,
    source: Source,
    expected: Cards,
    reader: Reader,
    excused: Collection[Card | None] = (),
    refusal: Problem | None = None,
) -> Outcome:
    """`expected` is right in any turned or mirrored form, and has `None` where a card is absent.

    Where it has an `excused` card, any unsure one is right too. So is `refusal`, if that is given,
    and then a gap may stand for such a card.
    """
    count = sum(card is not None for card in expected)
    try:
        reading = reader.table(source)
    except InputError as error:
        return Outcome(
            group,
            name,
            _written(expected),
            str(error),
            error.code == refusal,
            count,
            count * (error.code == refusal),
            [],
        )
    read = reading.rows[0] + reading.rows[1]
    top, bottom = expected[:COLUMNS], expected[COLUMNS:]
    forms = expected, top[::-1] + bottom[::-1], bottom + top, expected[::-1]
    closest = max(forms, key=lambda form: sum(a == b for a, b in zip(form, read, strict=True)))
    confidences = [
        (seen.confidence, seen.card == card)
        for seen, card in zip(reading.cells, closest, strict=True)
        if seen
    ]
    cells_right = [
        (seen and seen.card) == card or (card in excused and bool(seen.unsure if seen else refusal))
        for seen, card in zip(reading.cells, closest, strict=True)
    ]
    return Outcome(
        group,
        name,
        _written(closest),
        _written(read),
        right=all(cells_right),
        cards=count,
        cards_right=sum(right for right, card in zip(cells_right, closest, strict=True) if card),
        sure_mistakes=sum(chance >= SURE_FROM and not right for chance, right in confidences),
        confidences=confidences,
        marked=bool(reading.unsure),
        silently_wrong=not reading.unsure and _has_wrong_total(reading, expected),
    )


def _has_wrong_total(reading: Reading, expected: Cards) -> bool:
    if reading.table is None:
        return False
    cards = tuple(filter(None, expected))
    return len(set(cards)) < SIZE or score(reading.table).total != score(Table(cards)).total


def _written(cards: Sequence[Card | None]) -> str:
    return " ".join(str(card or "--") for card in cards)
