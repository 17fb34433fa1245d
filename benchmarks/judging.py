"""Compares readings with labels. A photo that cannot be read counts as a miss."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoring import Card, Table, score
from scoring.errors import InputError
from scoring.table import COLUMNS
from vision.networks import Networks
from vision.photo import Source, open_photo
from vision.reading import Reading, cards_in, table_in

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
    marked: bool = False
    silently_wrong: bool = False


def judge_scene(name: str, source: Source, expected: list[Card], networks: Networks) -> Outcome:
    try:
        seen = cards_in(open_photo(source), networks)
    except InputError:
        seen = ()
    found = sum((Counter(card.card for card in seen) & Counter(expected)).values())
    return Outcome(
        "scenes",
        name,
        _written(sorted(expected)),
        _written(sorted(card.card for card in seen)),
        right=found == len(expected) == len(seen),
        cards=len(expected),
        cards_right=found,
        confidences=[(card.confidence, card.card in expected) for card in seen],
        # The labels give no places, so a phantom is a card beyond the number that are there.
        phantoms=max(0, len(seen) - len(expected)),
    )


def judge_table(
    group: str, name: str, source: Source, expected: Cards, networks: Networks
) -> Outcome:
    """`expected` is right in any turned or mirrored form, and has `None` where a card is absent."""
    count = sum(card is not None for card in expected)
    try:
        reading = table_in(open_photo(source), networks)
    except InputError as error:
        return Outcome(group, name, _written(expected), str(error), False, count, 0, [])
    read = reading.rows[0] + reading.rows[1]
    top, bottom = expected[:COLUMNS], expected[COLUMNS:]
    forms = expected, top[::-1] + bottom[::-1], bottom + top, expected[::-1]
    closest = max(forms, key=lambda form: sum(a == b for a, b in zip(form, read, strict=True)))
    confidences = [
        (seen.confidence, seen.card == card)
        for seen, card in zip(reading.cells, closest, strict=True)
        if seen
    ]
    return Outcome(
        group,
        name,
        _written(closest),
        _written(read),
        right=read == closest,
        cards=count,
        cards_right=sum(right for _, right in confidences),
        confidences=confidences,
        marked=bool(reading.unsure),
        silently_wrong=not reading.unsure and _has_wrong_total(reading, expected),
    )


def _has_wrong_total(reading: Reading, expected: Cards) -> bool:
    if reading.table is None:
        return False
    return (
        None in expected
        or score(reading.table).total != score(Table(tuple(filter(None, expected)))).total
    )


def _written(cards: Sequence[Card | None]) -> str:
    return " ".join(str(card or "--") for card in cards)
