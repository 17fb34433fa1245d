"""Names the cards of one photo together, since a deck holds each card once."""

import numpy as np

from vision import thresholds
from vision.assignment import cheapest_assignment
from vision.geometry import Floats


def name_jointly(chances: Floats, is_clear: Floats) -> tuple[Floats, Floats]:
    """For up to 52 rows of chances over `DECK`: each one's name, and its chances given the rest.

    A name is given twice only to cards of which each `is_clear`, as when two decks are mixed.
    """
    chances = np.maximum(chances, np.finfo(np.float32).tiny)
    choices = chances.argmax(1)
    is_twin = np.tril((choices[:, None] == choices) & is_clear, -1).any(1) & is_clear
    choices[~is_twin] = cheapest_assignment(-np.log(chances[~is_twin]))
    chances[~is_twin] = _given_the_rest(chances[~is_twin], choices[~is_twin])
    return choices, chances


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
