"""The photos whose reading players corrected, as a folder that `benchmarks.accuracy` takes."""

import json
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from serpentina.storage import listings, matches, photos
from serpentina.storage.database import Database
from serpentina.storage.deal import Deal

FOLDER = "serpentina-misreads"


def write_zip(database: Database, file: IO[bytes]) -> None:
    """It holds no names, dates or scores."""
    tables = {}
    with ZipFile(file, "w") as archive:
        for deal in _corrected(database):
            if not deal.photo or not deal.table or deal.without_suit or deal.photo.id in tables:
                continue
            with database.read_transaction() as connection:
                jpeg = photos.load(connection, deal.photo.id)
            if jpeg:
                name = f"tables/{deal.photo.id}.jpg"
                archive.writestr(f"{FOLDER}/{name}", jpeg)
                rows = [list(map(str, row)) for row in deal.table.rows]
                read = [card and str(card) for card in deal.photo.read]
                tables[deal.photo.id] = {"file": name, "kind": "photo", "rows": rows, "read": read}
        labels = json.dumps({"tables": list(tables.values())}, indent=1)
        archive.writestr(f"{FOLDER}/labels.json", labels)


def _corrected(database: Database) -> Iterator[Deal]:
    with database.read_transaction() as connection:
        listed = listings.latest(connection, listings.ALL)
    for summary in listed:
        with database.read_transaction() as connection:
            history = matches.sound_history(connection, summary.id)
        deals = history.match().deals if history else ()
        yield from (deal for deal in deals if deal.photo and deal.photo.read != deal.cards)
