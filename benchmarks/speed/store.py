"""The server with many stored matches, asked as the page asks it, and while it restores."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed.measuring import Figure, milliseconds, post
from scoring.cards import DECK
from serpentina.storage import clock, matches, photos
from serpentina.storage.backup import archive
from serpentina.storage.backup.contents import Losses
from serpentina.storage.database import Database
from serpentina.storage.deal import Deal, DealPhoto
from serpentina.storage.match import Match, new_id
from tests.harness import Server
from tests.tables import EXAMPLE

FEW, MANY, ROUNDS = 100, 10_000, 40
PLAYERS = [f"Player {number}" for number in range(20)]
TAPS = {
    "a tap that scores a deal": {"do": "paste_table", "text": EXAMPLE},
    "the Matches tab": {"do": "go", "page": "matches"},
}


def measure(scratch: Path) -> Iterator[Figure]:
    databases = [_filled(scratch / str(count), count) for count in (FEW, MANY)]
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(one.path.parent)) for one in databases]
        for name, fields in TAPS.items():
            rounds = [[milliseconds(_tap, one, fields) for one in servers] for _ in range(ROUNDS)]
            few, many = map(median, zip(*rounds, strict=True))
            yield Figure(f"Server: {name}, with {FEW} matches", few, "ms")
            yield Figure(f"… with {MANY:,}", many / few, "×", 1.5)

        backup = b"".join(archive.write(databases[1], Losses()))
        restoring = stack.enter_context(ThreadPoolExecutor()).submit(
            post, servers[0], "restore", backup
        )
        waits = []
        while not restoring.done():
            waits.append(milliseconds(_tap, servers[0], TAPS["the Matches tab"]))
        restoring.result()
        yield Figure(
            f"Server: slowest tap while {MANY:,} matches are restored", max(waits), "ms", 1000
        )


def _tap(server: Server, fields: dict[str, str]) -> None:
    post(
        server,
        "taps",
        json.dumps({"taps": [{"message": {"id": new_id()}, "fields": fields}]}).encode(),
    )


def _filled(folder: Path, count: int) -> Database:
    """One finished match for each past hour, each with a token photo."""
    database, chance = Database(folder / "serpentina.sqlite"), Random(0)
    deals = [Deal(tuple(chance.sample(DECK, 12)), id=str(number)).scored() for number in range(8)]
    with database.write_transaction() as connection:
        for hours in range(count):
            photo = DealPhoto(photos.id_of(jpeg := chance.randbytes(2000)), (1, 1))
            first, second = chance.sample(PLAYERS, 2)
            own = replace(deals[0], photo=photo, points=99, agreed=True), *deals[1:]
            started = clock.now() - timedelta(hours=hours)
            matches.save(connection, Match(new_id(), (first, second), started, deals=own))
            photos.keep(connection, jpeg)
    return database
