"""What each phone or browser has open, so that a refresh or a restart loses nothing."""

import logging
from dataclasses import dataclass, field
from datetime import datetime
from sqlite3 import Connection
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from scoring import Runs
from scoring.table import Cell
from serpentina.storage import clock, photos
from serpentina.storage.deal import Deal
from serpentina.storage.draft import Draft
from serpentina.storage.practice import GamePage, Practice

Page = Literal["play", "sheet", "deal", "review", "matches", "player", "rules", "phone"] | GamePage
Mending = Literal["undo", "remove", "move", "insert", "restore"]
DialogKind = (
    Literal["type", "points", "agree", "forgotten", "new_match", "same_players", "settings"]
    | Literal["end", "delete", "share", "rename", "merge", "practice"]
    | Mending
)
Facts = dict[str, int | str]


@dataclass(frozen=True)
class ScreenVersion:
    """What a screen showed. Every tap carries it, and acts on this or not at all."""

    match: str | None = None
    revision: int = 0
    next_number: int = 1
    draft: str | None = None
    board: str | None = None  # The draft's fingerprint.
    player: str | None = None
    game: str | None = None  # The fingerprint of one against the app.


@dataclass
class Dialog:
    kind: DialogKind
    version: ScreenVersion  # When it was opened, however often it has been drawn since.
    number: int = 0  # Of the deal that it is about, or of the change to take back.
    to: int = 0
    points: int | None = None
    names: tuple[str, ...] = ()
    runs: Runs | None = None


@dataclass
class Notice:
    lines: list[tuple[str, Facts]]  # Keys of messages.
    tone: Literal["news", "error", "photo_error"] = "news"
    at: datetime = field(default_factory=lambda: clock.now())
    about: tuple[str, int] | None = None  # It holds while this match is at this revision.


@dataclass
class DeviceState:
    page: Page = "play"
    dialog: Dialog | None = None
    language: str | None = None  # Unless chosen, the browser's.
    match: str | None = None  # The one that this device is at.
    viewed: str | None = None  # Another, whose score sheet it looks at.
    player: str | None = None
    listed_pages: int = 1
    new: Draft | None = None
    opened: Draft | None = None
    set_aside: Draft | None = None  # The last that was discarded, which can be brought back.
    set_aside_at: datetime | None = None
    upload: tuple[str, str] | None = None  # The latest photo's message, and the draft that it made.
    notice: Notice | None = None
    told_up_to: tuple[str, int] | None = None  # Later changes to this match are news.
    backup_settled_at: datetime | None = None  # When one was last made, or put off.
    last_start: Cell | None = None  # The corner that was last named here.
    games: dict[str, Practice] = field(default_factory=dict)  # By their pages.

    @property
    def game(self) -> Practice | None:
        """The one on screen."""
        return self.games.get(self.page)

    @property
    def is_at_rest(self) -> bool:
        return not (self.new or self.draft or self.dialog or (self.game and not self.game.is_over))

    @property
    def draft(self) -> Draft | None:
        """The one on screen."""
        return {"play": self.new, "deal": self.opened}.get(self.page)

    @property
    def photos(self) -> set[str]:
        drafts = filter(None, (self.new, self.opened, self.set_aside))
        deals = [deal for draft in drafts for deal in (draft.deal, *draft.earlier)]
        return {deal.photo.id for deal in deals if deal.photo}


_STATE = TypeAdapter(DeviceState)


def load(connection: Connection, device: str) -> DeviceState:
    row = connection.execute("SELECT CAST(state AS BLOB) FROM devices WHERE id = ?", (device,))
    return next((_state_from(stored) for (stored,) in row), DeviceState())


def _state_from(stored: bytes) -> DeviceState:
    try:
        return _STATE.validate_json(stored)
    except ValidationError as error:
        logging.getLogger(__name__).warning("A device starts afresh: %s", error)
        return DeviceState()


def save(connection: Connection, device: str, state: DeviceState, seen: str | None = None) -> None:
    closed = load(connection, device).photos - state.photos
    set_aside = state.set_aside and state.set_aside_at and state.set_aside_at.isoformat()
    connection.execute(
        "INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, ?)",
        (
            device,
            _STATE.dump_json(state).decode(),
            state.match,
            seen or clock.now().isoformat(),
            set_aside,
        ),
    )
    photos.drop_unused(connection, closed)


def waiting_deal(connection: Connection, match: str, number: int, but_on: str) -> Deal | None:
    """The deal with this number that another device at the match has open and not yet recorded."""
    rows = connection.execute(
        "SELECT CAST(state AS BLOB) FROM devices WHERE match = ? AND id != ? ORDER BY seen DESC",
        (match, but_on),
    )
    drafts = filter(None, (_state_from(stored).new for (stored,) in rows))
    return next(
        (d.deal for d in drafts if (d.match, d.number) == (match, number) and any(d.deal.cards)),
        None,
    )


def is_first_delivery(connection: Connection, message: str) -> bool:
    noted = connection.execute(
        "INSERT OR IGNORE INTO messages VALUES (?, ?)", (message, clock.now().isoformat())
    )
    return noted.rowcount == 1
