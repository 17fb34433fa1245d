"""Settles a deck's alphabet from all its cards together, and so what each letter means."""

from collections.abc import Collection, Sequence

import numpy as np

from scoring.cards import Card, Rank
from vision.geometry import Floats
from vision.glimpse import COURTS, Glimpse
from vision.letters import (
    ALPHABETS,
    GLYPHS,
    LETTERED_RANKS,
    LETTERS,
    NUMBERS,
    OTHER_LETTER,
    Alphabet,
)

FROM_ANOTHER_DECK = 0.01
UNKNOWN_SHARE = 0.01  # Of decks whose alphabet we do not have.
KNOWN_LETTER_IN_UNKNOWN = 0.03  # Such a deck may use a letter of ours for any of its courts.
AGAINST_MEMORY = 0.002  # How much less likely the alphabets are that earlier tables ruled out.
CONTRADICTED_BELOW = 0.04
# A letter that we do not know is read as the nearest that we do, with only a trace of strangeness.
STRANGE_CARD, STRANGE_DECK, MAYBE_A_FIGURE = 0.035, 0.15, 0.3
TRUST_IN_STRANGE_LETTER = 0.85


def _lettering(alphabet: Alphabet | None) -> Floats:
    """Glyph × rank: the chance that a card of that rank has that glyph."""
    chances = np.zeros((len(GLYPHS) - 1, len(Rank)))
    for number in NUMBERS:
        chances[GLYPHS.index(number), int(number) - 1] = 1
    aces = alphabet.aces if alphabet else {"A": 0.6, "1": 0.2, "T": 0.1, OTHER_LETTER: 0.1}
    for letter, share in aces.items():
        chances[GLYPHS.index(letter), Rank.ACE - 1] = share
    if alphabet:
        chances[list(map(GLYPHS.index, alphabet.courts)), COURTS] = np.eye(len(alphabet.courts))
    else:
        courts = [GLYPHS.index(letter) for letter in LETTERS if letter not in aces]
        chances[courts, COURTS] = KNOWN_LETTER_IN_UNKNOWN
        chances[GLYPHS.index(OTHER_LETTER), COURTS] = 1
    return chances


_SHARES = np.array([*(alphabet.share for alphabet in ALPHABETS.values()), UNKNOWN_SHARE])
_PURE = np.array([*map(_lettering, ALPHABETS.values()), _lettering(None)])
_LETTERINGS = (1 - FROM_ANOTHER_DECK) * _PURE + FROM_ANOTHER_DECK * np.average(_PURE, 0, _SHARES)


def card_chances(glimpses: Sequence[Glimpse], remembered: Collection[str] = ALPHABETS) -> Floats:
    """For each glimpse, a chance for each card of `DECK`.

    `remembered` names the alphabets that earlier tables of the same deck left open. It is dropped
    if these cards contradict it.
    """
    # Glimpse × alphabet × suit × rank.
    fits = np.array([glimpse.by_indices @ _LETTERINGS * glimpse.by_face for glimpse in glimpses])
    evidence = fits.sum((2, 3))
    log_odds = np.log(evidence).sum(0)
    alphabets = _SHARES * np.exp(log_odds - log_odds.max())
    is_open = np.array(
        [*(name in remembered for name in ALPHABETS), len(remembered) == len(ALPHABETS)]
    )
    if alphabets[is_open].sum() > CONTRADICTED_BELOW * alphabets.sum():
        alphabets *= np.where(is_open, 1, AGAINST_MEMORY)
    chances = np.einsum("ga,gasr->gsr", alphabets / alphabets.sum() / evidence, fits)
    return np.asarray(chances.reshape(len(glimpses), -1))


def trust_in_letters(glimpses: Sequence[Glimpse], names: Sequence[Card]) -> list[float]:
    """A factor for each name's confidence. One plainly strange court puts all in doubt."""
    is_strange_deck = any(glimpse.strangeness > STRANGE_DECK for glimpse in glimpses)

    def is_doubted(glimpse: Glimpse, card: Card) -> bool:
        is_out_of_place = is_strange_deck or card.rank not in LETTERED_RANKS
        has_figure = glimpse.has_figure > MAYBE_A_FIGURE
        return glimpse.strangeness > STRANGE_CARD or (has_figure and is_out_of_place)

    return [
        TRUST_IN_STRANGE_LETTER if doubted else 1 for doubted in map(is_doubted, glimpses, names)
    ]
