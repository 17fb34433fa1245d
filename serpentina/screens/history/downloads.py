"""The files that the screens link to under `api/`: photos, score sheets, backups and misreads."""

import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import partial
from itertools import chain
from typing import IO, NamedTuple

from serpentina.screens.history.reports import report_losses
from serpentina.screens.taps.messages import Message, perform
from serpentina.storage import matches, misreads, photos, score_sheet
from serpentina.storage.backup import archive, match_file
from serpentina.storage.backup.contents import Losses
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError, StorageProblem, no_temporary_space
from serpentina.storage.match import Match, new_id
from serpentina.words import Language, Words

CHUNK_BYTES = 1 << 20
NAME_BYTES = 80  # Of each player, since a file's name can have 255.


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
            with database.read_transaction() as connection:
                jpeg = photos.load(connection, photo)
            return Download([jpeg], "image/jpeg") if jpeg else None
        case "matches", match_id, "csv":
            return _score_sheet(database, match_id, None, timezone)
        case "matches", match_id, language, "csv" if language in list(Language):
            return _score_sheet(database, match_id, Language(language), timezone)
        case "matches", match_id, "txt":
            with database.read_transaction() as connection:
                history = matches.history(connection, match_id)
            if history:
                name = _file_name(history.match(), timezone, extension)
                return Download([match_file.write(history)], "text/plain", name)
        case "backup", "":
            name = f"serpentina-{datetime.now(timezone):%Y-%m-%d}.backup"
            return Download(_primed(_backup(database, device)), "application/octet-stream", name)
        case "misreads", "zip":
            return Download(
                _primed(_misreads(database)), "application/zip", f"{misreads.FOLDER}.zip"
            )
    return None


def _score_sheet(
    database: Database, match_id: str, language: Language | None, timezone: tzinfo | None
) -> Download | None:
    with database.read_transaction() as connection:
        if not (match := matches.load(connection, match_id)):
            return None
    name = _file_name(match, timezone, "csv")
    if not language:
        return Download([score_sheet.for_scripts(match)], "text/csv", name)
    headings = [Words(language)(f"csv.{column}") for column in score_sheet.COLUMNS]
    return Download(
        [score_sheet.for_spreadsheets(match, headings)], "text/csv; charset=utf-16", name
    )


def _file_name(match: Match, timezone: tzinfo | None, extension: str) -> str:
    words = [word for seat in match.sides for word in _plain_words(match.names[seat])]
    started = f"{match.started.astimezone(timezone):%Y-%m-%d-%H%M}"
    return f"{'-'.join(['serpentina', *words, started])}.{extension}"


def _plain_words(name: str) -> list[str]:
    """Only letters, their marks and digits, which are safe in a file's name on every system."""
    kept = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in name)
    return kept.encode()[:NAME_BYTES].decode(errors="ignore").split()


def _backup(database: Database, device: str) -> Iterator[bytes]:
    """It needs no write, since a full storage is when a backup is needed most."""
    try:
        database.check()
    except StorageError as error:
        if error.code != StorageProblem.DATABASE_UNWRITABLE or not database.path.is_file():
            raise
        with database.path.open("rb") as file:  # There is no room to upgrade it. It restores as is.
            yield from _chunks(file)
        return
    yield from archive.write(database, losses := Losses())
    if losses:
        with suppress(StorageError):
            perform(database, device, Message(new_id()), partial(report_losses, losses=losses))


def _misreads(database: Database) -> Iterator[bytes]:
    try:
        with tempfile.TemporaryFile() as file:
            misreads.write_zip(database, file)
            file.seek(0)
            yield from _chunks(file)
    except OSError as error:
        raise no_temporary_space(error) from error


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK_BYTES), b"")


def _primed(pieces: Iterator[bytes]) -> Iterable[bytes]:
    """So that a failure comes before any part of the file has been sent."""
    return chain([next(pieces)], pieces)
