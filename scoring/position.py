"""A deal in play: whose turn it is, and which cards they may play."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from scoring.cards import Card
from scoring.play import ROLES, Role, plays
from scoring.table import COLUMNS, SIZE, Table

HAND_SIZE = COLUMNS
Held = TypeVar("Held")


def is_answer(turn: int) -> bool:
    return turn % 2 == 1


def legal_answers(hand: Iterable[Held], follows: Callable[[Held], object]) -> tuple[Held, ...]:
    """The cards that follow the lead, or all if none does. Searches pass integers as cards."""
    cards = tuple(hand)
    return tuple(filter(follows, cards)) or cards


@dataclass(frozen=True, slots=True)
class Position:
    """Each player's cards include those that they have played.

    >>> from scoring import parse_table
    >>> table = parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH")
    >>> position = Position(*table.rows).after(table.cards[0])
    >>> position.role.value, position.legal
    ('defender', (<5C>, <5D>, <KH>))
    """

    director: tuple[Card, ...]
    defender: tuple[Card, ...]
    played: tuple[Card, ...] = ()

    @classmethod
    def of_table(cls, table: Table, start: tuple[int, int]) -> "Position":
        """The finished deal. Hands are in the order of play, however the table is turned."""
        return cls.of_plays(tuple(play.card for play in plays(table, start)))

    @classmethod
    def of_plays(cls, played: tuple[Card, ...]) -> "Position":
        end = cls((), (), played)
        return cls(end.played_by(Role.DIRECTOR), end.played_by(Role.DEFENDER), played)

    @property
    def turn(self) -> int:
        return len(self.played)

    @property
    def is_over(self) -> bool:
        return self.turn == SIZE

    @property
    def role(self) -> Role:
        """Who is to play."""
        return ROLES[self.turn]

    @property
    def lead(self) -> Card | None:
        """The card that is waiting for its answer."""
        return self.played[-1] if is_answer(self.turn) else None

    @property
    def legal(self) -> tuple[Card, ...]:
        if self.is_over:
            return ()
        hand, lead = self.hand(self.role), self.lead
        return legal_answers(hand, lead.follows) if lead else hand

    def hand(self, role: Role) -> tuple[Card, ...]:
        cards = self.director if role is Role.DIRECTOR else self.defender
        return tuple(card for card in cards if card not in self.played)

    def played_by(self, role: Role) -> tuple[Card, ...]:
        return tuple(card for card, by in zip(self.played, ROLES, strict=False) if by is role)

    def after(self, card: Card) -> "Position":
        """It does not check that the card is legal, since a real table may hold a revoke."""
        return replace(self, played=(*self.played, card))

    def before(self, turn: int) -> "Position":
        return replace(self, played=self.played[:turn])

    @property
    def revoked_turns(self) -> list[int]:
        return [at for at, card in enumerate(self.played) if card not in self.before(at).legal]

    @property
    def turns_before_revoke(self) -> range:
        return range(min(self.revoked_turns, default=self.turn))
