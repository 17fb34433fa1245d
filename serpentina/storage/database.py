"""The SQLite file: its checks, its upgrade, and transactions on it."""

import filecmp
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from serpentina.storage.errors import StorageError, StorageProblem
from serpentina.storage.migration import migrate
from serpentina.storage.schema import APPLICATION_ID, VERSION

BUSY_SECONDS = 5

_FAILURES = {
    sqlite3.SQLITE_BUSY: StorageProblem.DATABASE_BUSY,
    sqlite3.SQLITE_CANTOPEN: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: StorageProblem.DATABASE_DAMAGED,
    sqlite3.SQLITE_FULL: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_IOERR: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_NOTADB: StorageProblem.DATABASE_DAMAGED,
    sqlite3.SQLITE_PERM: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_READONLY: StorageProblem.DATABASE_UNWRITABLE,
}


class Database:
    """The file is checked on first use, and again whenever another has taken its place.

    What cannot be used raises `StorageError`, and is left as it is.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked: tuple[int, int] | None = None
        # Our own threads queue here, since SQLite's waiting is slow to notice a free file.
        self._lock = threading.RLock()

    @contextmanager
    def read_transaction(self) -> Iterator[sqlite3.Connection]:
        self.check()
        with self._failures_named(), transaction(self.path, "DEFERRED") as connection:
            yield connection

    @contextmanager
    def write_transaction(self) -> Iterator[sqlite3.Connection]:
        """Writers take turns, so what one reads still holds when it writes."""
        self.check()
        with self._lock, self._failures_named(), transaction(self.path, "IMMEDIATE") as connection:
            yield connection

    def check(self) -> None:
        """Creates or upgrades the file if need be. Otherwise it writes nothing."""
        if self._checked and self._checked == self._identity():
            return
        with self._lock, self._failures_named():
            if not self.path.exists():
                self._create()
            if not self.path.stat().st_size:  # SQLite would start afresh without a word.
                raise StorageError(StorageProblem.DATABASE_EMPTY, path=self.path)
            self._upgrade()
            self._checked = self._identity()

    def check_writable(self) -> None:
        with self.write_transaction() as connection:
            connection.execute(f"PRAGMA user_version = {VERSION}")

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return (status.st_dev, status.st_ino) if status.st_size else None

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Left by a file that was moved away, it would be played back into the new one.
        Path(f"{self.path}-journal").unlink(missing_ok=True)
        with _written_atomically(self.path) as part:
            with closing(sqlite3.connect(part)) as connection:
                connection.execute("PRAGMA auto_vacuum = FULL")
            with transaction(part, "IMMEDIATE") as connection:
                migrate(connection, 0)

    def _upgrade(self) -> None:
        with transaction(self.path, "DEFERRED") as connection:
            if self._checked_version(connection) == VERSION:
                return
        with transaction(self.path, "IMMEDIATE") as connection:
            if (version := self._known_version(connection)) < VERSION:
                self._keep_copy(version)
                migrate(connection, version)
        with closing(sqlite3.connect(self.path, BUSY_SECONDS)) as connection:
            if not pragma(connection, "auto_vacuum"):
                connection.executescript("PRAGMA auto_vacuum = FULL; VACUUM")

    def _keep_copy(self, version: int) -> None:
        """Under the first free name, unless an interrupted upgrade has already made it."""
        for number in count(1):
            copy = self.path.with_stem(
                f"{self.path.stem}.version-{version}" + f"-{number}" * (number > 1)
            )
            if not copy.exists():
                break
            if filecmp.cmp(self.path, copy, shallow=False):
                return
        with _written_atomically(copy) as part:
            shutil.copyfile(self.path, part)

    def _known_version(self, connection: sqlite3.Connection) -> int:
        version = int(pragma(connection, "user_version"))
        if pragma(connection, "application_id") != APPLICATION_ID:
            raise StorageError(StorageProblem.DATABASE_FOREIGN, path=self.path)
        if version > VERSION:
            raise StorageError(StorageProblem.DATABASE_NEWER, path=self.path)
        return version

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        version = self._known_version(connection)
        pages, page_size = (int(pragma(connection, name)) for name in ("page_count", "page_size"))
        is_cut = self.path.stat().st_size < pages * page_size
        verdict = "its end is cut off" if is_cut else pragma(connection, "quick_check(1)")
        if verdict != "ok":
            raise StorageError(StorageProblem.DATABASE_DAMAGED, path=self.path, reason=verdict)
        return version

    @contextmanager
    def _failures_named(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the bytes that it met.
            reason = error.object.decode(errors="replace")
            raise StorageError(
                StorageProblem.DATABASE_DAMAGED, path=self.path, reason=reason
            ) from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            problem = _FAILURES.get(code, StorageProblem.DATABASE_FAILED)
            raise StorageError(problem, path=self.path, reason=error) from error
        except OSError as error:
            problem = StorageProblem.DATABASE_UNWRITABLE
            raise StorageError(problem, path=self.path, reason=error.strerror) from error


def pragma(connection: sqlite3.Connection, name: str) -> int | str:
    answer: int | str = connection.execute(f"PRAGMA {name}").fetchone()[0]
    return answer


def uri_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the URI's host. SQLite refuses that."""
    written = path.as_posix()
    return f"file://{quote(os.fsencode(written if written[0] == '/' else '/' + written), '/:')}"


@contextmanager
def transaction(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    existing = f"{uri_of(path.absolute())}?mode=rw"
    with closing(
        sqlite3.connect(existing, BUSY_SECONDS, isolation_level=None, uri=True)
    ) as connection:
        connection.row_factory = sqlite3.Row
        for setting in ("foreign_keys = ON", "trusted_schema = OFF", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
        connection.execute(f"BEGIN {mode}")
        yield connection
        connection.commit()


@contextmanager
def _written_atomically(target: Path) -> Iterator[Path]:
    part = target.with_suffix(".part")
    try:
        part.unlink(missing_ok=True)
        yield part
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)
