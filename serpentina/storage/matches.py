"""Reads and writes matches, inside a transaction that the caller holds.

A row holds the match's history. Its other columns repeat what lists and statistics need.
"""

from collections.abc import Iterable
from datetime import UTC
from functools import lru_cache
from sqlite3 import Connection

from pydantic import TypeAdapter

from scoring.errors import InputError
from serpentina.storage import checksums, clock, drafts, photos
from serpentina.storage.history import History
from serpentina.storage.match import Match
from serpentina.storage.merging import merged
from serpentina.storage.names import player_key

HISTORY = TypeAdapter(History)


@lru_cache(32)  # Every phone asks for its screen once a second.
def parse_history(stored: object) -> History:
    return checksums.load(HISTORY, stored)


def history(connection: Connection, match_id: str | None) -> History | None:
    row = connection.execute("SELECT history FROM matches WHERE id = ?", (match_id,)).fetchone()
    return parse_history(row["history"]) if row else None


def sound_history(connection: Connection, match_id: str | None) -> History | None:
    """None also if it is damaged, for callers that one damaged match must not hold up."""
    try:
        return history(connection, match_id)
    except InputError:
        return None


def load(connection: Connection, match_id: str | None) -> Match | None:
    """Also one that is in the bin."""
    found = history(connection, match_id)
    return found.match() if found else None


def revision(connection: Connection, match_id: str | None) -> str:
    """The last commit that changed what the score sheet shows."""
    row = connection.execute("SELECT revision FROM matches WHERE id = ?", (match_id,)).fetchone()
    return row["revision"] if row else ""


def last_change(connection: Connection) -> int:
    return int(connection.execute("SELECT max(changed) FROM matches").fetchone()[0] or 0)


def save(connection: Connection, match: Match, parents: Iterable[str] | None = None) -> None:
    """As a commit that follows the head, unless other `parents` are named."""
    so_far = history(connection, match.id) or History()
    put(connection, merged(so_far.with_commit(match, clock.now(), parents)))


def take_in(connection: Connection, copy: History) -> tuple[Match | None, History]:
    """Merges a copy from elsewhere. Returns the match as it was here, and its history now."""
    here = sound_history(connection, copy.match().id)  # A damaged one is replaced.
    both = merged(here.union(copy)) if here else copy
    if both != here:
        put(connection, both)
    return here.match() if here else None, both


def put(connection: Connection, new: History) -> None:
    match = new.match()
    before = former.match() if (former := sound_history(connection, match.id)) else None
    looks_the_same = before and before.sheet == match.sheet
    write_row(
        connection,
        match,
        checksums.dump(HISTORY, new),
        revision(connection, match.id) if looks_the_same else new.head,
        has_former_deals=bool(new.former_deals),
        has_conflict=bool(new.other_heads),
    )
    photos.set_used(connection, match.id, new.photos)
    if before:
        drafts.reconcile(connection, before, match)


def write_row(
    connection: Connection,
    match: Match,
    stored: bytes,
    revision: str = "",
    has_former_deals: bool = False,
    has_conflict: bool = False,
) -> None:
    row = (
        None,  # SQLite gives it the next change's number.
        match.id,
        revision,
        match.started.astimezone(UTC).isoformat(),
        "deleted" if match.deleted else "over" if match.is_over else "under way",
        match.runs,
        " ".join(str(deal.points) for deal in match.deals),
        *match.names,
        *map(player_key, match.names),
        *(names[-1] if names else None for names in match.former_names),
        has_former_deals,
        has_conflict,
        stored,
    )
    connection.execute(f"INSERT OR REPLACE INTO matches VALUES ({', '.join('?' * len(row))})", row)


def erase(connection: Connection, match_id: str) -> None:
    connection.execute("DELETE FROM matches WHERE id = ?", (match_id,))
    drafts.erase_all_of(connection, match_id)
    photos.set_used(connection, match_id)
