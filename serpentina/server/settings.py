"""A server's settings: its data folder, its key and its addresses."""

import os
import secrets
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlencode

from platformdirs import user_data_path

from scoring.errors import InputError
from serpentina.server.errors import ServerProblem

DATA_VARIABLE, KEY_VARIABLE = "SERPENTINA_DATA_DIR", "SERPENTINA_KEY"
MIN_KEY_LENGTH = 16
PLAY_PATH = "/play"


@dataclass(frozen=True)
class Settings:
    folder: Path
    key: str | None = None
    lan_origins: tuple[str, ...] = ()  # On real networks, the Wi-Fi first. Each gets a QR code.
    virtual_origins: tuple[str, ...] = ()  # Of VPNs, containers and virtual machines.

    @classmethod
    def from_environment(cls, folder: Path | None = None) -> "Settings":
        key = os.environ.get(KEY_VARIABLE, "").strip() or None
        if key and len(key) < MIN_KEY_LENGTH:
            raise InputError(ServerProblem.KEY_TOO_SHORT, limit=MIN_KEY_LENGTH)
        named = folder or os.environ.get(DATA_VARIABLE)
        return cls(Path(named).expanduser().absolute() if named else _default_folder(), key)

    @property
    def database_file(self) -> Path:
        return self.folder / "serpentina.sqlite"

    @property
    def lan_command(self) -> str:
        """The command that serves this data folder to phones. It works from any directory."""
        script = shutil.which("serpentina", path=Path(sys.executable).parent)
        program = [script] if script else [sys.executable, "-m", "serpentina"]
        if script and shutil.which("serpentina") == script:
            program = ["serpentina"]
        folder = [] if self.folder == _default_folder() else ["--data-dir", str(self.folder)]
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return join([*program, "serve", "--lan", *folder])

    def with_stored_key(self) -> "Settings":
        """Keeps the environment's key, or else reads or creates the one in the data folder."""
        if self.key:
            return self
        file = self.folder / "key"
        try:
            if not file.exists():
                file.touch(0o600)
            key = file.read_text(encoding="ascii", errors="ignore").strip()
            if len(key) < MIN_KEY_LENGTH:
                file.write_text(key := new_key(), encoding="ascii")
        except OSError as error:
            problem = ServerProblem.UNWRITABLE_FOLDER
            raise InputError(problem, path=self.folder, reason=error.strerror) from error
        return replace(self, key=key)

    def link(self, origin: str, path: str = PLAY_PATH) -> str:
        return f"{origin}{path}" + (f"?{urlencode({'key': self.key})}" if self.key else "")


def new_key() -> str:
    return secrets.token_urlsafe(MIN_KEY_LENGTH)


def _default_folder() -> Path:
    return user_data_path("serpentina", appauthor=False)
