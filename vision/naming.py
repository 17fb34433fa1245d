"""Names the cards of one photo together, since a deck holds each card once."""

from dataclasses import dataclass

import numpy as np

from scoring.cards import DECK, Card
from vision import thresholds
from vision.assignment import cheapest_assignment
from vision.geometry import Floats

RUNNERS_UP = 4


@dataclass(frozen=True)
class Name:
    card: Card
    confidence: float
    runners_up: tuple[tuple[Card, float], ...]  # Likeliest first.


def name_jointly(chances: Floats, is_clear: Floats) -> list[Name]:
    """The likeliest names for up to 52 rows of chances over `DECK`.

    A name is given twice only to cards of which each `is_clear`, as when two decks are mixed.
    """
    chances = np.maximum(chances, np.finfo(np.float32).tiny)
    choices = chances.argmax(1)
    is_twin = np.tril((choices[:, None] == choices) & is_clear, -1).any(1) & is_clear
    choices[~is_twin] = cheapest_assignment(-np.log(chances[~is_twin]))
    chances[~is_twin] = _given_the_rest(chances[~is_twin], choices[~is_twin])
    names = []
    for choice, row in zip(choices, chances, strict=True):
        others = [index for index in np.argsort(-row) if index != choice][:RUNNERS_UP]
        runners_up = tuple((DECK[index], float(row[index])) for index in others)
        names.append(Name(DECK[choice], float(row[choice]), runners_up))
    return names


def _given_the_rest(chances: Floats, choices: Floats) -> Floats:
    """Lowers a card's chance of each name by what another card would lose in giving it up."""
    held = chances[np.arange(len(choices)), choices]
    free = np.delete(chances, choices, axis=1).max(1, initial=0)
    # At [i, j], how card j fares if card i takes its name: it takes a free one, or card i's.
    displaced = np.maximum(free, chances[:, choices].T) / held
    np.fill_diagonal(displaced, 1)
    weights = chances.copy()
    weights[:, choices] *= np.maximum(displaced, thresholds.OTHER_DECK)
    return np.asarray(weights / weights.sum(1, keepdims=True))
