"""A backup is a copy of the database. Restoring one adds its matches and overwrites nothing."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from serpentina.storage import matches, photos
from serpentina.storage.database import Database, UnreadableRowError
from serpentina.storage.errors import StorageError, StorageProblem
from serpentina.storage.records import Match

MAX_BACKUP_MEGABYTES = 4000
SQLITE_HEADER = b"SQLite format 3\0"


def back_up(database: Database, target: Path) -> None:
    with database.reading() as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def restore(database: Database, backup: Path) -> int:
    """Returns how many matches were new. `backup` is a scratch copy: an old one is upgraded."""
    source, saved, current = _checked(backup)
    added = 0
    with database.writing() as connection, source.reading() as saved_photos:
        for match in saved:
            if not (missing := _if_missing(connection, match)):
                continue
            for sighting in filter(None, (deal.sighting for deal in match.deals)):
                photos.keep(connection, photos.load(saved_photos, sighting.photo) or b"")
            matches.save(connection, missing)
            added += 1
            if match == current and not matches.current(connection):
                matches.make_current(connection, missing.id)
    return added


def _checked(backup: Path) -> tuple[Database, list[Match], Match | None]:
    with backup.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise StorageError(StorageProblem.BACKUP_FOREIGN)
    try:
        source = Database(backup)
        with source.reading() as connection:
            listed = matches.summaries(connection)
            saved = [match for entry in listed if (match := matches.load(connection, entry.id))]
            for sighting in (deal.sighting for match in saved for deal in match.deals):
                if sighting and not photos.is_intact(connection, sighting.photo):
                    raise UnreadableRowError(f"photo {sighting.photo}")
            return source, saved, matches.current(connection)
    except StorageError as error:
        codes: dict[str, StorageProblem] = {
            StorageProblem.DATABASE_NEWER: StorageProblem.BACKUP_NEWER,
            StorageProblem.DATABASE_FOREIGN: StorageProblem.BACKUP_FOREIGN,
        }
        raise StorageError(codes.get(error.code, StorageProblem.BACKUP_DAMAGED)) from error


def _if_missing(connection: sqlite3.Connection, match: Match) -> Match | None:
    """The match as it should be added: under a new id if another version of it is here."""
    while here := matches.load(connection, match.id):
        if here.names == match.names and here.deals[: len(match.deals)] == match.deals:
            return None
        match = replace(match, id=sha256(match.id.encode()).hexdigest()[:32])
    return match
