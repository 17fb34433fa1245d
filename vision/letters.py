"""What a corner index can say, and the alphabets in which decks letter their aces and courts."""

from collections.abc import Iterable
from typing import NamedTuple

from scoring.cards import Rank

LETTERED_RANKS = (Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING)
NUMBERS = tuple(map(str, range(2, 11)))
LETTERS = tuple("A 1 T E J Q K B D V R H W Kn Д F G S M Θ 11 12 13".split())
OTHER_LETTER, NO_INDEX = "other", "none"
GLYPHS = (*NUMBERS, *LETTERS, OTHER_LETTER, NO_INDEX)  # The index network's classes, in order.


# A letter, and the rank that a card with it turned out to have, if that is known.
Meaning = tuple[str, Rank | None]


class Alphabet(NamedTuple):
    aces: dict[str, float]  # With the share of such decks that use each.
    courts: tuple[str, str, str]  # Jack, queen and king.
    share: float  # A guess at how many of the decks that we meet are lettered so.

    def has(self, letter: str, rank: Rank | None) -> bool:
        if rank is None:
            return letter in (*self.aces, *self.courts)
        is_court = (letter, rank) in zip(self.courts, LETTERED_RANKS[1:], strict=True)
        return is_court or (rank is Rank.ACE and letter in self.aces)


# Cyrillic В, К and Т and Greek Β and Κ look like the Latin letters, and are written as those.
ALPHABETS = {
    "English": Alphabet({"A": 0.95, "1": 0.05}, ("J", "Q", "K"), 0.5),
    "German": Alphabet({"A": 0.88, "E": 0.08, "1": 0.04}, ("B", "D", "K"), 0.17),  # Danish too.
    "French": Alphabet({"1": 0.75, "A": 0.25}, ("V", "D", "R"), 0.12),  # Portuguese too.
    "Dutch": Alphabet({"A": 0.75, "1": 0.25}, ("B", "V", "H"), 0.06),
    "Russian": Alphabet({"T": 0.9, "A": 0.1}, ("B", "Д", "K"), 0.05),
    "Polish": Alphabet({"A": 1}, ("W", "D", "K"), 0.03),
    "Swedish": Alphabet({"E": 0.6, "A": 0.3, "1": 0.1}, ("Kn", "D", "K"), 0.03),
    "Finnish": Alphabet({"1": 1}, ("11", "12", "13"), 0.005),
    "Italian": Alphabet({"A": 0.7, "1": 0.3}, ("F", "D", "R"), 0.003),
    "Icelandic": Alphabet({"A": 1}, ("G", "D", "K"), 0.003),
    "Latvian": Alphabet({"1": 1}, ("S", "D", "K"), 0.001),
    "Estonian": Alphabet({"A": 1}, ("S", "E", "K"), 0.001),
    "Lithuanian": Alphabet({"T": 1}, ("B", "M", "K"), 0.001),
    "Greek": Alphabet({"A": 0.5, "1": 0.5}, ("Θ", "K", "B"), 0.001),
}


def remembered_alphabets(tables: Iterable[Iterable[Meaning]]) -> frozenset[str]:
    """Those that fit these tables, given newest first. One that contradicts a newer ends the list.

    >>> sorted(remembered_alphabets([[("V", Rank.QUEEN)], [("J", Rank.JACK)]]))
    ['Dutch']
    >>> sorted(remembered_alphabets([[("V", None)]]))
    ['Dutch', 'French']
    """
    possible = frozenset(ALPHABETS)
    for meanings in map(list, tables):
        fitting = {name for name in possible if all(ALPHABETS[name].has(*one) for one in meanings)}
        if not fitting:
            break
        possible = frozenset(fitting)
    return possible
