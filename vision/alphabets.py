"""Infers a deck's alphabet from all its cards together, and so the rank that each letter means."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from scoring.cards import Rank
from vision import thresholds
from vision.evidence import CardEvidence
from vision.geometry import Floats
from vision.letters import ALPHABETS, GLYPHS, LETTERED_RANKS, LETTERS, NUMBERS, OTHER_LETTER

_LETTERED = [rank - 1 for rank in LETTERED_RANKS]


def _lettering(*letters: dict[str, float]) -> Floats:
    """Glyph × rank: the chance that a card of that rank has that glyph.

    Takes the letters of the ace, jack, queen and king, each with its chance.
    """
    chances = np.zeros((len(GLYPHS) - 1, len(Rank)))
    for number in NUMBERS:
        chances[GLYPHS.index(number), int(number) - 1] = 1
    for rank, shares in zip(_LETTERED, letters, strict=True):
        chances[list(map(GLYPHS.index, shares)), rank] = list(shares.values())
    return chances


_KNOWN = [_lettering(one.aces, *({c: 1.0} for c in one.courts)) for one in ALPHABETS.values()]
_SHARES = [alphabet.share for alphabet in ALPHABETS.values()]


def card_chances(
    cards: Sequence[CardEvidence], remembered: Collection[str] = ALPHABETS, by_figures: bool = True
) -> Floats:
    """For each card, a chance for each name in `DECK`.

    `remembered` names the alphabets that earlier tables of the same match left possible.
    """
    any_letter = {**dict.fromkeys(LETTERS, thresholds.LOOKALIKE_LETTER), OTHER_LETTER: 1}
    unknown = _lettering({**any_letter, "A": 1}, any_letter, any_letter, any_letter)
    letterings = np.array([*_KNOWN, unknown])
    # Rare alphabets get more than their share, so that a figure which speaks for one raises doubt.
    priors = np.array([*np.maximum(_SHARES, thresholds.RARE_ALPHABET), thresholds.UNKNOWN_ALPHABET])
    letterings += thresholds.OTHER_DECK * np.average(letterings, 0, priors)
    is_possible = [*(name in remembered for name in ALPHABETS), len(remembered) == len(ALPHABETS)]
    priors *= np.where(is_possible, 1, thresholds.OTHER_DECK)

    figures = np.ones((len(cards), len(Rank)))
    figures[:, _LETTERED] = [card.figure * len(_LETTERED) for card in cards] if by_figures else 1
    # Card × alphabet × suit × rank.
    fits = np.array([card.index @ letterings for card in cards]) * figures[:, None, None]
    likelihoods = fits.sum((2, 3))
    # A deck's copies of a letter are all misread alike, so together they have one vote.
    copies = Counter(card.glyph for card in cards)
    votes = np.array([1 / copies[card.glyph] for card in cards])
    log_odds = np.log(priors) + votes @ np.log(likelihoods)
    posterior = np.exp(log_odds - log_odds.max())
    chances = np.einsum("ca,casr->csr", posterior / posterior.sum() / likelihoods, fits)
    return np.asarray(chances.reshape(len(cards), -1))
