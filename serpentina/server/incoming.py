"""The folder in which uploads wait until they have been read.

It lies in the data folder, where the next start can find what a killed server has left. The
system's temporary folder would not do for backups either, since it is often held in memory.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from tempfile import mkdtemp

import psutil

from serpentina.server.errors import ServerProblem
from serpentina.storage.errors import StorageError

MEGABYTE = 1_000_000


class Incoming:
    """Each upload has a folder of its own, named after the process that receives it."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "incoming"

    def remove_leftovers(self) -> None:
        """Deletes what killed servers left. A running server may share the data folder."""
        for folder in self.folder.glob("[0-9]*-upload-*"):
            owner = int(folder.name.partition("-")[0])
            if owner == os.getpid() or not psutil.pid_exists(owner):
                shutil.rmtree(folder, ignore_errors=True)

    def check_room(self, size: int) -> None:
        with self.explaining_failures():
            self.folder.mkdir(parents=True, exist_ok=True)
            free = shutil.disk_usage(self.folder).free
        if size > free:
            megabytes = {"needed": ceil(size / MEGABYTE), "free": free // MEGABYTE}
            raise StorageError(ServerProblem.NO_ROOM, path=self.folder.parent, **megabytes)

    def new_file(self, size: int) -> Path:
        """A path to write `size` bytes to. Pass it to `remove` afterwards."""
        self.check_room(size)
        with self.explaining_failures():
            return Path(mkdtemp(prefix=f"{os.getpid()}-upload-", dir=self.folder), "upload")

    def remove(self, file: Path) -> None:
        shutil.rmtree(file.parent, ignore_errors=True)

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = ServerProblem.UNWRITABLE_FOLDER
            raise StorageError(problem, path=self.folder, reason=error.strerror) from error
