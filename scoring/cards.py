"""The 52 cards."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    def __str__(self) -> str:
        return str(self.value) if Rank.TWO <= self <= Rank.TEN else self.name[0]


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A card may be known by its rank alone. That is enough to score it, but not to play it.

    >>> card = Card(Rank.TEN, Suit.HEARTS)
    >>> str(card), card.pretty, str(Card(Rank.KING))
    ('10H', '10♥', 'K')
    """

    rank: Rank
    suit: Suit | None = None

    def __str__(self) -> str:
        return f"{self.rank!s}{self.suit or ''}"

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def pretty(self) -> str:
        return f"{self.rank!s}{self.suit.symbol if self.suit else ''}"

    @property
    def is_red(self) -> bool:
        return bool(self.suit and self.suit.is_red)

    def could_be(self, other: "Card | None") -> bool:
        if not other or self.rank != other.rank:
            return False
        return self.suit == other.suit or not (self.suit and other.suit)

    def follows(self, lead: "Card") -> bool:
        return self.suit == lead.suit or self.rank == lead.rank


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
