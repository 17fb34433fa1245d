"""What the player on turn knows, and what follows from it about the cards that they cannot see."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from random import Random

from scoring.cards import DECK, Card
from scoring.errors import PositionProblem, TableError
from scoring.play import ROLES, Role
from scoring.position import HAND_SIZE, Position
from scoring.table import SIZE

PART = 3  # Each player begins with so many cards hidden, and as many open.
FEW_GUESSES = 50


@dataclass(frozen=True)
class View:
    """The first three are cards still to play. `played` is in the order of play."""

    hidden: tuple[Card, ...]
    open: tuple[Card, ...]
    their_open: tuple[Card, ...]
    played: tuple[Card, ...] = ()

    @classmethod
    def of(cls, position: Position, hidden: Collection[Card]) -> "View":
        """`hidden` are both players' hidden cards."""
        own, theirs = position.hand(position.role), position.hand(position.role.other)
        return cls(
            tuple(card for card in own if card in hidden),
            tuple(card for card in own if card not in hidden),
            tuple(card for card in theirs if card not in hidden),
            position.played,
        )

    @property
    def role(self) -> Role:
        return ROLES[len(self.played)]

    @property
    def unseen_count(self) -> int:
        return self._cards_left(self.role.other) - len(self.their_open)

    def position(self, guess: Iterable[Card] = ()) -> Position:
        """With a guess at the other's hidden cards. Those come last, so guesses share the rest."""
        hands = {
            self.role: sorted((*self.hidden, *self.open)),
            self.role.other: [*sorted(self.their_open), *sorted(guess)],
        }
        for card, role in zip(self.played, ROLES, strict=False):
            hands[role].append(card)
        return Position(
            tuple(hands[Role.DIRECTOR]), tuple(hands[Role.DEFENDER]), tuple(self.played)
        )

    def candidates(self) -> list[Card]:
        """Those that the other may hold: with any of the rest, some answer was a revoke."""
        seen = {*self.hidden, *self.open, *self.their_open, *self.played}
        return [
            card for card in DECK if card not in seen and not self.position([card]).revoked_turns
        ]

    def check(self) -> None:
        """Raises `TableError` unless legal play could have led here."""
        check_distinct((*self.hidden, *self.open, *self.their_open, *self.played))
        if len(self.played) >= SIZE:
            raise TableError(PositionProblem.DEAL_OVER, count=len(self.played))
        if (most := max(len(self.hidden), len(self.open))) > PART:
            raise TableError(PositionProblem.TOO_MANY_IN_PART, count=most)
        count, wanted = len(self.hidden) + len(self.open), self._cards_left(self.role)
        if count != wanted:
            facts = {"played": len(self.played), "wanted": wanted, "count": count}
            raise TableError(PositionProblem.HAND_SIZE, **facts)
        left, count = self._cards_left(self.role.other), len(self.their_open)
        if not (least := max(0, left - PART)) <= count <= (most := min(PART, left)):
            facts = {"least": least, "most": most, "count": count}
            raise TableError(PositionProblem.THEIR_OPEN_COUNT, **facts)
        for turn in (known := self.position()).revoked_turns[:1]:
            cards = {"lead": self.played[turn - 1], "answer": self.played[turn]}
            raise TableError(PositionProblem.PAST_REVOKE, held=known.before(turn).legal[0], **cards)
        if len(self.candidates()) < self.unseen_count:
            raise TableError(PositionProblem.NO_CARDS_LEFT)

    def _cards_left(self, role: Role) -> int:
        return HAND_SIZE - ROLES[: len(self.played)].count(role)


def check_distinct(cards: Iterable[Card]) -> None:
    if repeated := [card for card, times in Counter(cards).items() if times > 1]:
        raise TableError(PositionProblem.REPEATED_CARD, cards=", ".join(map(str, repeated)))


def guesses(candidates: Sequence[Card], count: int, chance: Random) -> Iterator[Sequence[Card]]:
    """All of them, if they are few. Otherwise without end, and each card as often as any other."""
    cards = list(candidates)
    chance.shuffle(cards)
    if comb(len(cards), count) <= FEW_GUESSES:
        every = list(combinations(cards, count))
        yield from chance.sample(every, len(every))
        return
    while True:
        yield from (cards[at : at + count] for at in range(0, len(cards) - count + 1, count))
        chance.shuffle(cards)
