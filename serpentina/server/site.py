"""This server's data folder, key and addresses."""

import os
import secrets
import threading
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

from platformdirs import user_data_path

from scoring.errors import InputError
from serpentina.server.errors import ServerProblem
from serpentina.storage.database import Database

DATA_VARIABLE, KEY_VARIABLE = "SERPENTINA_DATA_DIR", "SERPENTINA_KEY"
SHORTEST_KEY = 16


@dataclass
class Site:
    folder: Path = field(
        default_factory=lambda: Path(
            os.environ.get(DATA_VARIABLE) or user_data_path("serpentina", appauthor=False)
        )
    )
    key: str | None = field(
        default_factory=lambda: os.environ.get(KEY_VARIABLE, "").strip() or None
    )
    lan_origins: tuple[str, ...] = ()
    _database: Database | None = None
    _opening: threading.Lock = field(default_factory=threading.Lock)

    def database(self) -> Database:
        """Checked on first use, and again on each use until that succeeds."""
        with self._opening:
            self._database = self._database or Database(self.folder / "serpentina.sqlite")
            return self._database

    def check_key(self) -> None:
        if self.key and len(self.key) < SHORTEST_KEY:
            raise InputError(ServerProblem.KEY_TOO_SHORT, limit=SHORTEST_KEY)

    def require_key(self) -> None:
        """Unless the environment gave one, takes the folder's key, making it if need be."""
        if self.key:
            return
        file = self.folder / "key"
        try:
            file.touch(0o600)
            self.key = file.read_text(encoding="ascii", errors="ignore").strip()
            if len(self.key) < SHORTEST_KEY:
                self.key = secrets.token_urlsafe(SHORTEST_KEY)
                file.write_text(self.key, encoding="ascii")
        except OSError as error:
            raise InputError(
                ServerProblem.UNWRITABLE_FOLDER, path=self.folder, reason=error.strerror
            ) from error

    def link(self, origin: str) -> str:
        return f"{origin}/?{urlencode({'key': self.key})}" if self.key else f"{origin}/"


SITE = Site()
