"""The files that the screens link to under `api/`: photos, score sheets, backups and misreads."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import partial
from itertools import chain
from typing import NamedTuple

from serpentina.screens import Message, Screens
from serpentina.storage import matches, misreads, photos, score_sheet
from serpentina.storage.backup import archive
from serpentina.storage.backup.contents import Losses
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError, no_temporary_space
from serpentina.storage.match import new_id
from serpentina.words import Language, Words

CHUNK_BYTES = 1 << 20


class Download(NamedTuple):
    pieces: Iterable[bytes]
    media_type: str
    name: str | None = None  # To save it under. A photo is only shown, and never changes.


def download(
    database: Database, device: str, path: str, timezone: tzinfo | None = None
) -> Download | None:
    stem, _, extension = path.partition(".")
    match *stem.split("/"), extension:
        case "photos", photo, "jpg":
            with database.reading() as connection:
                jpeg = photos.load(connection, photo)
            return Download([jpeg], "image/jpeg") if jpeg else None
        case "matches", match_id, "csv":
            return _score_sheet(database, match_id, None, timezone)
        case "matches", match_id, language, "csv" if language in list(Language):
            return _score_sheet(database, match_id, Language(language), timezone)
        case "backup", "":
            name = f"serpentina-{datetime.now(timezone):%Y-%m-%d}.backup"
            return Download(_begun(_backup(database, device)), "application/octet-stream", name)
        case "misreads", "zip":
            return Download(
                _begun(_misreads(database)), "application/zip", f"{misreads.FOLDER}.zip"
            )
    return None


def _score_sheet(
    database: Database, match_id: str, language: Language | None, timezone: tzinfo | None
) -> Download | None:
    with database.reading() as connection:
        if not (match := matches.load(connection, match_id)):
            return None
    name = f"serpentina-{match.started.astimezone(timezone):%Y-%m-%d-%H%M}.csv"
    if not language:
        return Download([score_sheet.for_scripts(match)], "text/csv", name)
    headings = [Words(language)(f"csv.{column}") for column in score_sheet.COLUMNS]
    return Download(
        [score_sheet.for_spreadsheets(match, headings)], "text/csv; charset=utf-16", name
    )


def _backup(database: Database, device: str) -> Iterator[bytes]:
    yield from archive.write(database, losses := Losses())
    with suppress(StorageError):  # A full storage is when a backup is needed most.
        Screens(database).receive(device, Message(new_id()), losses)


def _misreads(database: Database) -> Iterator[bytes]:
    try:
        with tempfile.TemporaryFile() as file:
            misreads.write_zip(database, file)
            file.seek(0)
            yield from iter(partial(file.read, CHUNK_BYTES), b"")
    except OSError as error:
        raise no_temporary_space(error) from error


def _begun(pieces: Iterator[bytes]) -> Iterable[bytes]:
    """So that a failure comes before any part of the file has been sent."""
    return chain([next(pieces)], pieces)
