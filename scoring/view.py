"""What the player on turn knows (their information set), and samples of what they cannot see."""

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
from scoring.table import SIZE, check_have_suits

PART = 3  # The size of each pile: a player begins with three cards hidden and three open.
MAX_ENUMERATED = 50


@dataclass(frozen=True)
class View:
    """The first three fields hold the cards still to play. `played` is in the order of play."""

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

    def position(self, sample: Iterable[Card] = ()) -> Position:
        """The position if the other's hidden cards are `sample`.

        They come last in that hand, so the known cards have the same slots in every sample and
        `Forecast` can reuse its cache.
        """
        hands = {
            self.role: sorted((*self.hidden, *self.open)),
            self.role.other: [*sorted(self.their_open), *sorted(sample)],
        }
        for card, role in zip(self.played, ROLES, strict=False):
            hands[role].append(card)
        return Position(
            tuple(hands[Role.DIRECTOR]), tuple(hands[Role.DEFENDER]), tuple(self.played)
        )

    def candidates(self) -> list[Card]:
        """The unseen cards that the other may hold, given that they followed when they could."""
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


def check_distinct(cards: Sequence[Card]) -> None:
    check_have_suits(cards)
    if repeated := [card for card, times in Counter(cards).items() if times > 1]:
        raise TableError(PositionProblem.REPEATED_CARD, cards=", ".join(map(str, repeated)))


def sample_hidden(candidates: Sequence[Card], count: int, rng: Random) -> Iterator[Sequence[Card]]:
    """Possible sets of `count` hidden cards.

    If there are few, it gives each once. Otherwise it goes on without end, dealing out shuffles of
    the candidates so that every card comes up about equally often.
    """
    cards = list(candidates)
    rng.shuffle(cards)
    if comb(len(cards), count) <= MAX_ENUMERATED:
        every = list(combinations(cards, count))
        yield from rng.sample(every, len(every))
        return
    while True:
        yield from (cards[at : at + count] for at in range(0, len(cards) - count + 1, count))
        rng.shuffle(cards)
