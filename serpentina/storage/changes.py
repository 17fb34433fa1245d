"""What happened to a match. Other phones are told from this, and deals are taken back from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from serpentina.storage.deal import Deal
from serpentina.storage.match import Match
from serpentina.storage.rows import readable

KEPT_FOR = timedelta(days=7)


class Kind(StrEnum):
    RECORDED = auto()
    INSERTED = auto()
    REPLACED = auto()
    REMOVED = auto()
    REORDERED = auto()
    SWAPPED = auto()
    RENAMED = auto()
    RECOUNTED = auto()
    ENDED = auto()
    RESUMED = auto()
    DELETED = auto()
    UNDELETED = auto()


@dataclass(frozen=True)
class Change:
    kind: Kind
    name: str  # The Director of that deal; or of the first, if the change is to the whole match.
    number: int = 0
    before: Deal | None = None
    after: Deal | None = None


class Entry(NamedTuple):
    id: int
    revision: int
    device: str
    at: datetime
    change: Change


_CHANGE = TypeAdapter(Change)


def between(old: Match, new: Match) -> Iterator[Change]:
    whole = {
        Kind.SWAPPED: new.names == old.names[::-1],
        Kind.RENAMED: set(new.names) != set(old.names),
        Kind.RECOUNTED: new.runs != old.runs,
        Kind.ENDED: new.ended_early > old.ended_early,
        Kind.RESUMED: new.ended_early < old.ended_early,
        Kind.DELETED: new.deleted > old.deleted,
        Kind.UNDELETED: new.deleted < old.deleted,
    }
    yield from (Change(kind, new.names[0]) for kind, happened in whole.items() if happened)
    staying = []
    for number, before in enumerate(old.counted_as(new.runs).deals, 1):
        if not (now := new.number_of(before)):
            yield Change(Kind.REMOVED, old.director(number), number, before)
            continue
        staying.append(now)
        # The starting corner changes no score, so noting it must not upset another phone's tap.
        if replace(after := new.deal(now), start=before.start) != before:
            yield Change(Kind.REPLACED, new.director(now), now, before, after)
    if staying != sorted(staying):
        yield Change(Kind.REORDERED, new.names[0])
    for number, after in enumerate(new.deals, 1):
        if number not in staying:
            kind = Kind.INSERTED if number < max(staying, default=0) else Kind.RECORDED
            yield Change(kind, new.director(number), number, after=after)


def note(connection: Connection, match: Match, change: Change, device: str, at: datetime) -> None:
    """Only the photo of what is gone is held on to: the sheet holds the other."""
    kept = change.before.photo if change.before else None
    stored = replace(change, after=change.after and replace(change.after, photo=None))
    connection.execute(
        "INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (
            match.id,
            match.revision,
            device,
            at.isoformat(),
            _CHANGE.dump_json(stored).decode(),
            kept.id if kept else None,
        ),
    )


def since(connection: Connection, match_id: str, revision: int = 0) -> list[Entry]:
    rows = connection.execute(
        "SELECT * FROM changes WHERE match = ? AND revision > ? ORDER BY id", (match_id, revision)
    )
    with readable():
        return [
            Entry(
                row["id"],
                row["revision"],
                row["device"],
                datetime.fromisoformat(row["at"]),
                _CHANGE.validate_json(row["change"]),
            )
            for row in rows
        ]


def reversible(connection: Connection, match: Match) -> list[Entry]:
    """The deals that were removed or replaced and are not on the sheet again, newest first."""
    return [
        entry
        for entry in reversed(since(connection, match.id))
        if (former := entry.change.before)
        and not any(
            here.id == former.id and replace(former, start=here.start).scored(match.runs) == here
            for here in match.deals
        )
    ]
