"""The database in a browser's storage, where it and its journal are the only files there can be."""

import sqlite3
from contextlib import closing

from serpentina.storage.database import Database, pragma, transaction
from serpentina.storage.migration import migrate
from serpentina.storage.schema import VERSION


class PocketDatabase(Database):
    def check(self) -> None:
        """Every time, since another tab may have changed the file. So it reads only the header.

        It writes only to create or upgrade, so that a full storage can still be read.
        """
        with self._failures_named():
            with closing(sqlite3.connect(self.path)) as connection:
                if not pragma(connection, "schema_version"):
                    connection.execute("PRAGMA auto_vacuum = FULL")
                    version = 0
                else:
                    version = self._known_version(connection)
            if version < VERSION:
                with transaction(self.path, "IMMEDIATE") as connection:
                    migrate(connection, version)
