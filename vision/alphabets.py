"""Settles a deck's alphabet from all its cards together, and so what each letter means."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from scoring.cards import DECK, Card, Rank
from vision.evidence import COURTS, LIKELY_A_FIGURE, MAYBE_A_FIGURE, CardEvidence
from vision.geometry import Floats
from vision.letters import (
    ALPHABETS,
    GLYPHS,
    LETTERED_RANKS,
    LETTERS,
    NUMBERS,
    OTHER_LETTER,
)
from vision.naming import Name, name_jointly

FROM_ANOTHER_DECK = 0.01
UNKNOWN_SHARE = 0.01  # Of decks whose alphabet we do not have.
WARINESS = 8  # Before we are sure of a name, we suppose such decks so many times commoner.
ANY_ACE = {"A": 0.6, "1": 0.2, "T": 0.1, OTHER_LETTER: 0.1}
KNOWN_LETTER_IN_UNKNOWN = 0.03  # Such a deck may use a letter of ours for any of its courts.
ILLEGIBLE = 0.005  # The chance that a court's letter of ours passes for some other.
ALIKE_WHEN_BLURRED = ("B", "H", "R")
AGAINST_MEMORY = 0.002  # How much less likely the alphabets are that earlier tables ruled out.
CONTRADICTED_BELOW = 0.04
# A letter that we do not know is read as the nearest that we do, with only a trace of strangeness.
STRANGE_CARD, STRANGE_DESPITE_FIGURE, STRANGE_DECK = 0.016, 0.15, 0.15
TRUST_IN_STRANGE_LETTER = 0.85


def _lettering(aces: dict[str, float], courts: Sequence[str] = ()) -> Floats:
    """Glyph × rank: the chance that a card of that rank has that glyph."""
    chances = np.zeros((len(GLYPHS) - 1, len(Rank)))
    for number in NUMBERS:
        chances[GLYPHS.index(number), int(number) - 1] = 1
    for letter, share in aces.items():
        chances[GLYPHS.index(letter), Rank.ACE - 1] = share
    if courts:
        misread = [ILLEGIBLE * (letter in ALIKE_WHEN_BLURRED) for letter in courts]
        chances[list(map(GLYPHS.index, ALIKE_WHEN_BLURRED)), COURTS] = misread
        chances[list(map(GLYPHS.index, courts)), COURTS] += np.eye(len(courts))
        chances[GLYPHS.index(OTHER_LETTER), COURTS] = ILLEGIBLE
    else:
        ours = [GLYPHS.index(letter) for letter in LETTERS if letter not in aces]
        chances[ours, COURTS] = KNOWN_LETTER_IN_UNKNOWN
        chances[GLYPHS.index(OTHER_LETTER), COURTS] = 1
    return chances


# One for each way to letter the aces, since a second ace of a deck says nothing new.
_DECKS = [(name, ace) for name, alphabet in ALPHABETS.items() for ace in alphabet.aces]
_SHARES = np.array(
    [*(ALPHABETS[name].share * ALPHABETS[name].aces[ace] for name, ace in _DECKS), UNKNOWN_SHARE]
)
_PURE = np.array(
    [*(_lettering({ace: 1}, ALPHABETS[name].courts) for name, ace in _DECKS), _lettering(ANY_ACE)]
)
_LETTERINGS = (1 - FROM_ANOTHER_DECK) * _PURE + FROM_ANOTHER_DECK * np.average(_PURE, 0, _SHARES)


def card_chances(
    evidence: Sequence[CardEvidence], remembered: Collection[str] = ALPHABETS, wary: bool = False
) -> Floats:
    """For each one, a chance for each card of `DECK`.

    `remembered` names the alphabets that earlier tables of the same deck left open. It is dropped
    if these cards contradict it. A `wary` reading ignores the figures, in which decks differ too
    much, and leaves more room for an alphabet that we lack.
    """
    # CardEvidence × deck × suit × rank.
    fits = np.array([one.by_indices @ _LETTERINGS * one.by_face for one in evidence])
    if not wary:
        fits *= np.array([one.by_figure for one in evidence])[:, None, None]
    evidence = fits.sum((2, 3))
    log_odds = np.log(evidence).sum(0)
    decks = _SHARES * np.exp(log_odds - log_odds.max())
    decks[-1] *= WARINESS if wary else 1
    is_open = np.array(
        [*(name in remembered for name, _ in _DECKS), len(remembered) == len(ALPHABETS)]
    )
    if decks[is_open].sum() > CONTRADICTED_BELOW * decks.sum():
        decks *= np.where(is_open, 1, AGAINST_MEMORY)
    chances = np.einsum("gd,gdsr->gsr", decks / decks.sum() / evidence, fits)
    return np.asarray(chances.reshape(len(evidence), -1))


def named_by_letters(evidence: Sequence[CardEvidence], remembered: Collection[str]) -> list[Name]:
    """The likeliest names, each no surer than a wary reading allows."""
    if not evidence:
        return []
    likely, wary = card_chances(evidence, remembered), card_chances(evidence, remembered, wary=True)
    kept = np.minimum(1, wary / likely).tolist()
    return [
        replace(name, confidence=name.confidence * shares[DECK.index(name.card)])
        for name, shares in zip(name_jointly(likely), kept, strict=True)
    ]


def trust_in_letters(
    evidence: Sequence[CardEvidence], names: Sequence[Card], remembered: Collection[str]
) -> list[float]:
    """A factor for each name's confidence.

    Doubt about a court's letter spreads to the others that have it, and a plainly strange one puts
    all courts in doubt.
    """
    named = list(zip(evidence, names, strict=True))
    is_strange_deck = any(one.strangeness > STRANGE_DECK for one in evidence)
    strange = {one.glyph for one, card in named if _is_strange(one, card)}
    strange |= _unvouched_letter(evidence, remembered)

    def is_doubted(one: CardEvidence, card: Card) -> bool:
        is_ace_with_figure = card.rank is Rank.ACE and one.has_figure > LIKELY_A_FIGURE
        if is_ace_with_figure and not one.is_very_clear:
            return True
        is_suspect = is_strange_deck or one.glyph in strange or card.rank not in LETTERED_RANKS
        return _is_strange(one, card) or (is_suspect and one.has_figure > MAYBE_A_FIGURE)

    return [TRUST_IN_STRANGE_LETTER if is_doubted(*one) else 1 for one in named]


def _unvouched_letter(evidence: Sequence[CardEvidence], remembered: Collection[str]) -> set[str]:
    """With no second letter or earlier table to bear it out, a letter has to be very clear."""
    courts = [one for one in evidence if one.has_figure > MAYBE_A_FIGURE and one.glyph in LETTERS]
    letters = {court.glyph for court in courts}
    if len(letters) != 1 or all(letters <= {*ALPHABETS[name].courts} for name in remembered):
        return set()
    return {court.glyph for court in courts if not court.is_very_clear}


def _is_strange(one: CardEvidence, card: Card) -> bool:
    """Where the figure bears the name out, it matters less that the letter may be none of ours."""
    borne_out = float(one.face_ranks[card.rank - 1])
    tolerated = STRANGE_CARD ** (1 - borne_out) * STRANGE_DESPITE_FIGURE**borne_out
    return bool(one.strangeness > tolerated)
