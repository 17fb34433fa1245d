"""Reads and writes matches, inside a transaction that the caller holds.

A row holds the match's history. Its other columns repeat what lists and searches need.
"""

from dataclasses import dataclass, replace
from datetime import UTC
from functools import lru_cache
from sqlite3 import Connection

from pydantic import TypeAdapter

from scoring.errors import InputError
from serpentina.storage import checksums, clock, drafts, photos, players
from serpentina.storage.deal import Deal
from serpentina.storage.history import History
from serpentina.storage.match import Match
from serpentina.storage.merging import merged
from serpentina.storage.names import player_key


@dataclass(frozen=True)
class Summary:
    match: Match  # Its deals have only their points.
    revision: str  # The last commit that changed what the score sheet shows.
    has_conflict: bool = False


HISTORY, SUMMARY = TypeAdapter(History), TypeAdapter(Summary)


@lru_cache(32)  # Every phone asks for its screen once a second.
def parse_history(stored: object) -> History:
    return checksums.load(HISTORY, stored)


def history(connection: Connection, match_id: str | None) -> History | None:
    row = connection.execute("SELECT history FROM matches WHERE id = ?", (match_id,)).fetchone()
    return parse_history(row["history"]) if row else None


def load(connection: Connection, match_id: str | None) -> Match | None:
    """Also one that is in the bin."""
    found = history(connection, match_id)
    return found.match() if found else None


def summary(connection: Connection, match_id: str | None) -> Summary | None:
    row = connection.execute("SELECT summary FROM matches WHERE id = ?", (match_id,)).fetchone()
    try:
        return checksums.load(SUMMARY, row["summary"]) if row else None
    except InputError:
        found = history(connection, match_id)
        return _summary_of(found, found.head) if found else None


def revision(connection: Connection, match_id: str | None) -> str:
    found = summary(connection, match_id)
    return found.revision if found else ""


def save(connection: Connection, match: Match) -> None:
    so_far = history(connection, match.id) or History()
    put(connection, merged(so_far.with_commit(match, clock.now())))


def put(connection: Connection, new: History) -> None:
    match = new.match()
    try:
        former = history(connection, match.id)
    except InputError:  # Damaged, and now replaced by a backup's copy.
        former = None
    before = former.match() if former else None
    looks_the_same = before and before.sheet == match.sheet
    brief = _summary_of(new, revision(connection, match.id) if looks_the_same else new.head)
    write_row(connection, brief, checksums.dump(HISTORY, new), bool(new.former_deals))
    photos.set_used(connection, match.id, new.photos)
    if before:
        players.sync_names(connection, before.names, match.names)
        drafts.reconcile(connection, before, match)


def write_row(connection: Connection, brief: Summary, stored: bytes, has_former: bool) -> None:
    match = brief.match
    row = (
        match.id,
        match.started.astimezone(UTC).isoformat(),
        last_change(connection) + 1,
        "deleted" if match.deleted else "over" if match.is_over else "under way",
        *map(player_key, match.names),
        " ".join(str(deal.points) for deal in match.deals),
        has_former,
        brief.has_conflict,
        checksums.dump(SUMMARY, brief),
        stored,
    )
    connection.execute(f"INSERT OR REPLACE INTO matches VALUES ({', '.join('?' * len(row))})", row)
    players.remember(connection, match.names, match.started)


def last_change(connection: Connection) -> int:
    """Changes are counted and not timed, so that their order survives a wrong clock."""
    return int(connection.execute("SELECT max(changed) FROM matches").fetchone()[0] or 0)


def _summary_of(found: History, revision: str) -> Summary:
    match = found.match()
    brief = replace(match, deals=tuple(Deal(points=deal.points) for deal in match.deals))
    return Summary(brief, revision, bool(found.other_heads))
