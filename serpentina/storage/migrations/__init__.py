"""One step for each format version. A released step never changes what it reads."""

from sqlite3 import Connection

from serpentina.storage.migrations import version_1, version_2, version_3

APPLICATION_ID = int.from_bytes(b"Serp")
STEPS = (version_1, version_2, version_3)
VERSION = len(STEPS)


def migrate(connection: Connection, version: int, to: int = VERSION) -> None:
    """Version 0 is an empty database."""
    for step in STEPS[version:to]:
        # Not `executescript`, which would commit the caller's transaction.
        for statement in step.SCHEMA.split(";"):
            connection.execute(statement)
        step.convert(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {to}")
