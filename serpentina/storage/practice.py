"""A game against the app. It is stored in the device's state, and left out of statistics."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from hashlib import sha256
from random import Random
from typing import Literal

from scoring import Card, Runs, View
from scoring.cards import DECK
from scoring.combinations import Combination, combinations_among
from scoring.match import Standing, director_of, standing
from scoring.play import CORNERS, ROLES, Role, in_cells
from scoring.position import Position
from scoring.puzzles import Grade
from scoring.reasons import Contrast
from scoring.splitting import NINE, Gift
from scoring.table import SIZE, Cell
from scoring.view import PART
from serpentina.storage.match import new_id

GamePage = Literal["practice", "lesson", "retry", "puzzle"]
ReviewPage = Literal["play", "deal", "review", "practice", "rules", "puzzles", "player"]


class Strength(StrEnum):
    EASY = auto()
    FAIR = auto()
    STRONG = auto()


@dataclass
class PracticeDeal:
    role: Role  # The player's.
    nine: tuple[Card, ...]
    three: tuple[Card, ...]  # Dealt to the Defender.
    give: tuple[Card, ...] = ()
    show: tuple[Card, ...] = ()
    is_split: bool = False
    is_open: bool = False  # Nothing is hidden.
    played: tuple[Card, ...] = ()
    laid_from: Cell | None = None  # The corner of a real deal's first card.
    better_gift: Gift | None = None  # Once the split is judged. Empty if none was clearly better.
    regret: float = 0  # The points that it was expected to be better by.

    @property
    def position(self) -> Position:
        kept = tuple(card for card in self.nine if card not in self.give)
        return Position(kept, (*self.give, *self.three), self.played)

    @property
    def hidden(self) -> tuple[Card, ...]:
        laid_open = (*self.give, *self.show)
        return (
            () if self.is_open else tuple(c for c in self.nine + self.three if c not in laid_open)
        )

    @property
    def is_over(self) -> bool:
        return len(self.played) == SIZE

    @property
    def is_players_turn(self) -> bool:
        return not self.is_over and self.position.role is self.role

    @property
    def start(self) -> Cell:
        """In a deal of the app's, the player's row is the lower one."""
        return self.laid_from or CORNERS[2 if self.role is Role.DIRECTOR else 0]

    @property
    def cells(self) -> tuple[Card | None, ...]:
        return in_cells(self.played, self.start)

    def combinations(self, runs: Runs) -> tuple[Combination, ...]:
        return combinations_among(self.cells, runs)

    def points(self, runs: Runs) -> int:
        return sum(found.points for found in self.combinations(runs))

    def view(self, turn: int) -> View:
        return View.of(self.position.before(turn), self.hidden)

    def sort(self, card: Card) -> None:
        """Into the first pile of the split that has room, or back out of its pile."""
        if card in (*self.give, *self.show):
            self.give, self.show = (
                tuple(c for c in p if c != card) for p in (self.give, self.show)
            )
        elif len(self.give) < PART:
            self.give += (card,)
        elif len(self.show) < PART:
            self.show += (card,)

    @property
    def is_sorted(self) -> bool:
        return len(self.give) == len(self.show) == PART


@dataclass(frozen=True)
class Origin:
    """The play that a replay, a retry or a puzzle is about."""

    turn: int
    total: int  # As the deal really ended.
    best: int
    page: ReviewPage  # To go back to.
    played: tuple[Card, ...] = ()  # The deal as it really went.
    match: str | None = None
    number: int = 1
    role: Role | None = None  # The player's, if it was played against the app.


@dataclass
class Puzzle:
    name: str
    grade: Grade | None = None  # Without one, it is a mistake of `player`, or one in practice.
    player: str = ""
    has_missed: bool = False


@dataclass
class Practice:
    deals: list[PracticeDeal]
    runs: Runs = Runs.SHEET
    strength: Strength = Strength.STRONG
    is_match: bool = False
    id: str = field(default_factory=new_id)  # Also seeds its cards and the app's searches.
    origin: Origin | None = None
    step: int = 0  # Of the lesson.
    refused: Card | None = None  # Was tapped last, and may not be played.
    wants_hint: bool = False
    hint: tuple[Card, ...] = ()  # A card, or three to give.
    expected: float = 0  # With the hint.
    contrast: Contrast | None = None  # Explains the hint, or a puzzle's solution.
    own_split: tuple[Gift, Gift] | None = None  # The piles that a hint has replaced.
    reviewing: Literal["deal", "match"] | None = None
    is_replay: bool = False
    puzzle: Puzzle | None = None
    # Each game hands these on to the next: solved puzzles, and deals with mistakes still to solve.
    solved: set[str] = field(default_factory=set)
    earlier: list[tuple[Runs, PracticeDeal]] = field(default_factory=list)

    @property
    def deal(self) -> PracticeDeal:
        return self.deals[-1]

    @property
    def seat(self) -> int:
        """The player's number in the match."""
        return int(self.deals[0].role is Role.DEFENDER)

    @property
    def standing(self) -> Standing:
        return standing([deal.points(self.runs) for deal in self.deals if deal.is_over])

    @property
    def is_over(self) -> bool:
        return self.standing.winner is not None if self.is_match else self.deal.is_over

    @property
    def fingerprint(self) -> str:
        """Changes with each of the player's decisions. The app's reply, or a replay, does not."""
        deal = self.deal
        has_split = deal.is_split and deal.role is Role.DIRECTOR
        made = None if self.is_replay else (has_split, deal.position.played_by(deal.role))
        decided = self.id, len(self.deals), made, self.step
        return sha256(repr(decided).encode()).hexdigest()[:12]

    @property
    def last_own_turn(self) -> int | None:
        """The latest that can be taken back."""
        turns = range(self.origin.turn if self.origin else 0, len(self.deal.played))
        return max((turn for turn in turns if ROLES[turn] is self.deal.role), default=None)

    @property
    def can_take_back(self) -> bool:
        has_split = self.deal.is_split and self.deal.role is Role.DIRECTOR and not self.origin
        return has_split or self.last_own_turn is not None

    def take_back(self) -> None:
        turn, deal = self.last_own_turn, self.deal
        deal.played, deal.is_split = deal.played[: turn or 0], turn is not None
        deal.better_gift = None
        self.move_on()

    def deal_next(self, first_role: Role) -> None:
        number = len(self.deals) + 1
        cards = Random(f"{self.id} {number}").sample(DECK, SIZE)
        role = first_role.other if director_of(number) else first_role
        self.deals.append(PracticeDeal(role, tuple(sorted(cards[:NINE])), tuple(cards[NINE:])))
        self.move_on()

    def move_on(self) -> None:
        self.refused, self.wants_hint, self.hint, self.reviewing = None, False, (), None
        self.contrast = None
