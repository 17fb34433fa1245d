"""Reads and writes drafts: those that are open, and the discarded ones in the bin."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from sqlite3 import Connection

from pydantic import TypeAdapter

from scoring.errors import InputError
from serpentina.storage import checksums, photos
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match, new_id

MOST_DISCARDED = 100  # Every table that is scored outside a match ends up here, with its photo.
_DRAFT = TypeAdapter(Draft)


def load(connection: Connection, id: str | None, is_discarded: bool = False) -> Draft | None:
    return next(iter(_select(connection, "id = ? AND (discarded > 0) = ?", id, is_discarded)), None)


def of_device(connection: Connection, device: str) -> Draft | None:
    return next(iter(_select(connection, "owner = ? AND discarded = 0", device)), None)


def of_match(connection: Connection, match: Match) -> list[Draft]:
    found = _select(connection, "owner = ? AND discarded = 0", match.id)
    return [replace(draft, deal=draft.deal.scored(match.runs)) for draft in found]


def open_deal(connection: Connection, match: Match) -> Draft | None:
    """The one that will be recorded next."""
    return next((one for one in waiting(connection, match) if not one.queued), None)


def waiting(connection: Connection, match: Match) -> list[Draft]:
    """The open deal, and those that are queued behind it, in order."""
    found = (one for one in of_match(connection, match) if not match.find(one.deal.id))
    return sorted(found, key=lambda one: (bool(one.queued), one.queued))


def in_place_of(connection: Connection, match: Match, deal_id: str) -> Draft | None:
    """The draft about this deal of the score sheet or, for any other id, the open deal."""
    if not match.find(deal_id):
        return open_deal(connection, match)
    return next((one for one in of_match(connection, match) if one.deal.id == deal_id), None)


def discarded(connection: Connection) -> list[Draft]:
    """The latest first."""
    return _select(connection, "discarded > 0 ORDER BY discarded DESC")


def save(connection: Connection, draft: Draft, discarded: int = 0) -> None:
    row = draft.id, draft.match or draft.device, discarded, checksums.dump(_DRAFT, draft)
    connection.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", row)
    photos.set_used(connection, draft.id, draft.photos)


def discard(connection: Connection, draft: Draft) -> str | None:
    """Moves it to the bin, unless nothing was entered. Returns its id there."""
    erase(connection, draft.id)
    if not (entered := [deal for deal in (*draft.earlier, draft.deal) if not deal.is_blank]):
        return None
    *earlier, deal = entered
    deal = replace(deal, id=draft.deal.id)
    kept = replace(draft, id=new_id(), deal=deal, earlier=earlier, is_watched=False)
    (last,) = connection.execute("SELECT max(discarded) FROM drafts").fetchone()
    save(connection, kept, (last or 0) + 1)
    surplus = "SELECT id FROM drafts WHERE discarded > 0 ORDER BY discarded DESC LIMIT -1 OFFSET ?"
    for (id,) in connection.execute(surplus, (MOST_DISCARDED,)).fetchall():
        erase(connection, id)
    return kept.id


def erase(connection: Connection, id: str) -> None:
    connection.execute("DELETE FROM drafts WHERE id = ?", (id,))
    photos.set_used(connection, id)


def erase_all_of(connection: Connection, match_id: str) -> None:
    for (id,) in connection.execute(
        "SELECT id FROM drafts WHERE owner = ?", (match_id,)
    ).fetchall():
        erase(connection, id)


def reconcile(connection: Connection, before: Match, after: Match) -> None:
    """A draft ends when the score sheet has what it says, or loses the deal that it is about."""
    for draft in of_match(connection, after):
        recorded = after.find(draft.deal.id)
        if recorded and (draft.deal.is_blank or draft.deal.entry == recorded.entry):
            erase(connection, draft.id)
        elif not recorded and before.find(draft.deal.id):
            discard(connection, draft)


def _select(connection: Connection, clause: str, *values: object) -> list[Draft]:
    found = []
    for (stored,) in connection.execute(f"SELECT draft FROM drafts WHERE {clause}", values):
        with suppress(InputError):  # A damaged draft must not block its match.
            found.append(replace(_parsed(stored)))
    return found


@lru_cache(8)  # One screen asks for the same draft several times.
def _parsed(stored: object) -> Draft:
    """Callers get shallow copies, so a draft's lists are replaced and never changed in place."""
    return checksums.load(_DRAFT, stored)
