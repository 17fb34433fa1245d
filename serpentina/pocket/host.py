"""What `static/python-worker.js` calls. Each call that touches the database has it to itself."""

import gc
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import TypeAdapter

from serpentina.pocket.database import PocketDatabase
from serpentina.pocket.networks import BrowserNetworks
from serpentina.pocket.photos import scan, stored_copy
from serpentina.pocket.picture import BrowserPicture
from serpentina.screens import Exchange, HostContext, Message, Screens, UploadResult
from serpentina.screens.errors import as_input_error
from serpentina.screens.history.downloads import download
from serpentina.screens.live.camera import Camera, Frame
from serpentina.storage import matches
from serpentina.storage.backup import database_file
from serpentina.storage.errors import StorageError
from serpentina.words import Language, Words

OVERRIDES = "pocket"
DEVICE = "pocket"  # All tabs are one device, so they share the open deal and the match.
_EXCHANGE, _MESSAGE, _FRAME = TypeAdapter(Exchange), TypeAdapter(Message), TypeAdapter(Frame)


def context(language: Language, links: tuple[str, ...] = ()) -> HostContext:
    return HostContext(
        language, links, overrides=OVERRIDES, licences="licences.html", reminds_of_backups=True
    )


class Pocket:
    def __init__(self, file: str, link: str, languages: str, run_network: Any) -> None:
        self._database = PocketDatabase(Path(file))
        self._screens, self.networks = Screens(self._database), BrowserNetworks(run_network)
        self._context = context(Language.of_browser(languages), (link,))
        self._language = self._context.language
        self._cameras: dict[str, Camera] = {}  # Only the latest.
        gc.freeze()  # All that is imported stays, so collections need not look at it.

    def exchange(self, request: str) -> str:
        return self._answer(lambda: self._screen(_EXCHANGE.validate_json(request)))

    async def read(self, photo: Any) -> UploadResult:
        try:
            return await scan(photo, self.networks)
        except Exception as error:
            return as_input_error(error, "A photo could not be read.")

    def receive(self, message: str, result: UploadResult) -> str:
        """Answers with the screen that follows, which saves opening the database again."""

        def received() -> dict[str, Any]:
            self._screens.receive(DEVICE, _MESSAGE.validate_json(message), result)
            return self._screen(Exchange([]))

        return self._answer(received)

    async def see(self, frame: str, pixels: Any) -> None:
        sent = _FRAME.validate_json(frame)
        if sent.camera not in self._cameras:
            self._cameras = {sent.camera: Camera(self.networks, stored_copy, sent.is_propped)}
        await self._cameras[sent.camera].see(await BrowserPicture.of(pixels), sent.time)

    def follow(self, frame: str) -> str:
        sent = _FRAME.validate_json(frame)
        camera = self._cameras[sent.camera]
        return self._answer(lambda: self._screens.follow(DEVICE, camera, sent, self._context))

    def restore(self, message: str, file: str) -> str:
        """The file cannot be changed, and is not in memory. Only a database needs a copy."""
        sent, path = _MESSAGE.validate_json(message), Path(file)
        with TemporaryDirectory() as scratch:
            try:
                if database_file.recognises(path):
                    path = shutil.copyfile(path, Path(scratch, path.name))
                return self._answer(lambda: self._screens.restore(DEVICE, sent, path))
            except (OSError, MemoryError) as error:
                return self.receive(message, as_input_error(error, "A backup could not be read."))

    def download(self, path: str, take: Callable[[bytes], None]) -> str:
        def described() -> dict[str, Any] | None:
            if not (file := download(self._database, DEVICE, path)):
                return None
            for piece in file.pieces:
                take(piece)
            return {"name": file.name, "type": file.media_type}

        return self._answer(described)

    def last_change(self) -> str:
        """The number that a backup made now would reach. It is 0 with no match stored."""

        def number() -> int:
            with self._database.read_transaction() as connection:
                return matches.last_change(connection)

        return self._answer(number)

    def _screen(self, exchange: Exchange) -> dict[str, Any]:
        drawn = self._screens.answer(DEVICE, exchange, self._context)
        self._language = drawn.language
        return drawn.for_page(exchange.shown)

    def _answer(self, work: Callable[[], object]) -> str:
        try:
            return json.dumps({"result": work()})
        except StorageError as error:
            reason = Words(self._language, OVERRIDES).error(error)
            return json.dumps({"unstored": reason, "problem": error.code})
