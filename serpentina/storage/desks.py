"""What each phone or browser has open, so that a refresh or a restart loses nothing."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from scoring import Card
from serpentina.storage import photos
from serpentina.storage.database import UnreadableRowError
from serpentina.storage.records import Deal

Page = Literal["play", "sheet", "deal", "matches", "rules", "phone"]
Dialog = Literal["type", "points", "new_match", "settings", "end", "take_back", "delete", "discard"]


@dataclass
class Draft:
    """A deal being looked at or corrected."""

    deal: Deal
    # Where it belongs. This is how two phones that confirm one deal record it once.
    match: str | None = None
    number: int = 1
    recorded: Deal | None = None  # As it was when opened from the score sheet.
    earlier: list[Deal] = field(default_factory=list)  # For undo.
    selected: int | None = None
    swapping: bool = False
    # The card just taken from the selected cell, and the one that it pushed out.
    displaced: tuple[Card, Card | None] | None = None
    reviewing: bool = False


@dataclass
class Notice:
    code: str
    facts: dict[str, int | str] = field(default_factory=dict)
    tone: Literal["news", "error", "photo_error"] = "news"


@dataclass
class Desk:
    page: Page = "play"
    dialog: Dialog | None = None
    language: str | None = None  # Unless chosen, the browser's.
    match: str | None = None  # On the score sheet. Unless chosen, the current one.
    listed_pages: int = 1
    new: Draft | None = None
    opened: Draft | None = None
    notice: Notice | None = None
    handled: list[str] = field(default_factory=list)  # The latest messages, which may come again.

    @property
    def draft(self) -> Draft | None:
        """The one on screen."""
        return {"play": self.new, "deal": self.opened}.get(self.page)

    @property
    def photos(self) -> set[str]:
        sightings = [draft.deal.sighting for draft in (self.new, self.opened) if draft]
        return {sighting.photo for sighting in sightings if sighting}


_DESK = TypeAdapter(Desk)


def load(connection: Connection, device: str) -> Desk:
    row = connection.execute("SELECT state FROM devices WHERE id = ?", (device,)).fetchone()
    try:
        return _DESK.validate_json(row["state"]) if row else Desk()
    except ValidationError as error:
        raise UnreadableRowError(f"device {device}") from error


def save(connection: Connection, device: str, desk: Desk) -> None:
    closed = load(connection, device).photos - desk.photos
    state = _DESK.dump_json(desk).decode()
    connection.execute("INSERT OR REPLACE INTO devices VALUES (?, ?)", (device, state))
    photos.drop_unused(connection, closed)
