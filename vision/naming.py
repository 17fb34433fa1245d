"""Names the cards of one photo together: a deck holds each card once."""

from dataclasses import dataclass

import numpy as np

from scoring.cards import DECK, Card
from vision.assignment import cheapest_assignment
from vision.geometry import Floats

RUNNERS_UP = 4
FLOOR = 1e-7  # No card is ever ruled out, so that an assignment always exists.


@dataclass(frozen=True)
class Name:
    card: Card
    confidence: float
    runners_up: tuple[tuple[Card, float], ...]  # Likeliest first.


def name_jointly(likelihoods: Floats) -> list[Name]:
    """The likeliest names that repeat no card, for up to 52 rows of likelihoods over `DECK`."""
    likelihoods = np.maximum(likelihoods, FLOOR)
    choices = cheapest_assignment(-np.log(likelihoods))
    names = []
    together = _chances_given_the_rest(likelihoods, choices)
    for choice, own, joint in zip(choices, likelihoods, together, strict=True):
        # Getting a name only because a neighbour took the likelier one is no ground for trust:
        # the neighbour may be the misread one, or the cards may come from two decks.
        chances = joint if own.argmax() == choice else (joint + own) / 2
        others = [index for index in np.argsort(-chances) if index != choice][:RUNNERS_UP]
        runners_up = tuple((DECK[index], float(chances[index])) for index in others)
        names.append(Name(DECK[choice], float(chances[choice]), runners_up))
    return names


def _chances_given_the_rest(likelihoods: Floats, choices: Floats) -> Floats:
    """Each name's chance, counting what its loss would cost the crop that now holds it."""
    crops = np.arange(len(choices))
    held = likelihoods[crops, choices]
    free = np.delete(likelihoods, choices, axis=1).max(1, initial=FLOOR)
    # At [i, j], how crop j fares if crop i takes its name: it takes a free one, or crop i's.
    displaced = np.maximum(free, likelihoods[:, choices].T) / held
    np.fill_diagonal(displaced, 1)
    weights = likelihoods.copy()
    weights[:, choices] *= displaced
    return np.asarray(weights / weights.sum(1, keepdims=True))
