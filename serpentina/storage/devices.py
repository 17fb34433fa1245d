"""What each phone or browser is looking at, so that a refresh or a restart loses nothing."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from sqlite3 import Connection
from typing import Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from scoring import Card, Runs
from serpentina.storage import clock
from serpentina.storage.editor import Editor
from serpentina.storage.periods import Period
from serpentina.storage.practice import GamePage, Practice

MESSAGES_REMEMBERED = 50_000  # A page repeats a message only until it hears that it was stored.

Page = (
    Literal["play", "sheet", "deal", "review", "matches", "player", "bin", "rules", "phone"]
    | Literal["settings", "first_cards", "puzzles"]
    | GamePage
)
SheetEdit = Literal["undo", "remove", "move", "insert", "restore"]
DialogKind = (
    Literal["enter", "points", "agree", "forgotten", "new_match", "same_players", "settings"]
    | Literal["end", "delete", "share", "rename", "merge", "practice", "erase", "date"]
    | Literal["correct_play"]
    | SheetEdit
)
Facts = dict[str, int | str]
# News fades by itself. A report or a warning, which are about backups, outlast a change of tab.
Tone = Literal["news", "report", "warning", "error", "photo_error"]


@dataclass(frozen=True)
class ScreenVersion:
    """What a screen showed. Every tap carries it, so that a late one cannot hit something else."""

    match: str | None = None
    match_revision: str = ""
    deal: str = ""  # The id of the deal on screen, or of the one to be played next.
    draft: str | None = None
    draft_fingerprint: str | None = None
    dialog: str | None = None  # The id of the tap that opened it.
    player: str | None = None
    game: str | None = None  # The fingerprint of a game against the app.


@dataclass
class Dialog:
    kind: DialogKind
    version: ScreenVersion  # Of the screen that opened it.
    number: int = 0  # Of the deal that it is about.
    to: int = 0
    points: int | None = None
    item: str = ""  # What it is about in the bin.
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Button:
    label: str  # A key in the catalogues.
    data: Facts  # Its `data-` attributes, which name the action and its arguments.
    facts: Facts = field(default_factory=dict)  # For the label's placeholders.
    style: str = ""

    @classmethod
    def of(cls, label: str, /, **data: int | str) -> "Button":
        return cls(label, data)

    def saying(self, **facts: int | str) -> "Button":
        return replace(self, facts=facts)

    def primary(self, style: str = "") -> "Button":
        return replace(self, style=f"primary {style}")


@dataclass
class Notice:
    lines: list[tuple[str, Facts]]  # Keys of sentences, each with its placeholders.
    tone: Tone = "news"
    at: datetime = field(default_factory=lambda: clock.now())
    about: tuple[str, str] | None = None  # It holds while this match is at this revision.
    buttons: list[Button] = field(default_factory=list)
    spoken: list[tuple[str, Facts]] = field(default_factory=list)  # If the sound is on.


class Correction(NamedTuple):
    """Of a card that the live camera misread, while its deal was still being played."""

    plays: tuple[Card, ...]  # As the camera saw them then.
    turn: int
    card: Card


@dataclass
class DeviceState:
    page: Page = "play"
    dialog: Dialog | None = None
    language: str | None = None  # Unless chosen, the browser's.
    runs: Runs | None = None  # The house rule, once it has been chosen here.
    has_sound: bool | None = None  # Unless chosen, only while the phone watches the table.
    match: str | None = None  # The one that this device is at.
    viewed: str | None = None  # The one whose score sheet or deal it looks at.
    deal: str | None = None
    after_deal: Page = "sheet"  # Where closing that deal leads.
    player: str | None = None
    opponent: str | None = None  # With one, the player's page is the pair's.
    period: Period | None = None  # Of the standings.
    listed_pages: int = 1
    editor: Editor = field(default_factory=Editor)
    upload: tuple[str, str] | None = (
        None  # The latest photo's message, and the draft as it left it.
    )
    corrections: list[Correction] = field(default_factory=list)
    notice: Notice | None = None
    told_up_to: tuple[str, str] | None = None  # Changes to this match after this revision are news.
    # When a backup was last made or put off, and the number of the last change by then.
    last_backup: tuple[datetime, int] | None = None
    games: dict[str, Practice] = field(default_factory=dict)  # By their pages.

    @property
    def game(self) -> Practice | None:
        """The one on screen."""
        return self.games.get(self.page)


STATE = TypeAdapter(DeviceState)


def load(connection: Connection, device: str) -> DeviceState:
    row = connection.execute("SELECT CAST(state AS BLOB) FROM devices WHERE id = ?", (device,))
    try:
        return next((STATE.validate_json(stored) for (stored,) in row), DeviceState())
    except ValidationError as error:
        logging.getLogger(__name__).warning("A device starts afresh: %s", error)
        return DeviceState()


def load_all(connection: Connection) -> Iterator[tuple[str, DeviceState]]:
    for (device,) in connection.execute("SELECT id FROM devices").fetchall():
        yield device, load(connection, device)


def save(connection: Connection, device: str, state: DeviceState) -> None:
    stored = STATE.dump_json(state).decode()
    connection.execute("INSERT OR REPLACE INTO devices VALUES (?, ?)", (device, stored))


def was_processed(connection: Connection, message: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM messages WHERE id = ?", (message,)).fetchone())


def mark_processed(connection: Connection, message: str) -> None:
    noted = connection.execute("INSERT OR REPLACE INTO messages VALUES (?)", (message,))
    oldest = (noted.lastrowid or 0) - MESSAGES_REMEMBERED
    connection.execute("DELETE FROM messages WHERE rowid <= ?", (oldest,))
