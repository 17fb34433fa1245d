"""Mistakes that a user can make. `serpentina.words` makes their messages, in each language."""

from enum import StrEnum, auto


class Problem(StrEnum):
    """A kind of mistake. Each package lists its own in a subclass."""


class InputError(ValueError):
    """`code` names the kind of mistake and `facts` fill the placeholders of its message."""

    def __init__(self, code: Problem, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={fact}" for name, fact in self.facts.items())])


class TableProblem(Problem):
    CARD_COUNT = auto()
    DUPLICATE_CARD = auto()
    FIVE_OF_A_RANK = auto()
    ROW_COUNT = auto()
    ROW_LENGTH = auto()
    SUITS_MISSING = auto()
    TEXT_TOO_LONG = auto()
    UNKNOWN_CARD = auto()


class PositionProblem(Problem):
    DEAL_OVER = auto()
    HAND_SIZE = auto()
    NINE_CARDS = auto()
    NO_CARDS_LEFT = auto()
    PART_COUNT = auto()
    PAST_REVOKE = auto()
    REPEATED_CARD = auto()
    THEIR_OPEN_COUNT = auto()
    TOO_MANY_IN_PART = auto()


class TableError(InputError):
    """Text or cards that make no table, or no position that play could reach."""
