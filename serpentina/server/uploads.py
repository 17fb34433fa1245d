"""The routes for the page's photos and backups. Each answers with the screen that follows."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from scoring.errors import InputError
from serpentina.screens import Exchange, Message, Screens, UploadResult
from serpentina.screens.errors import in_words
from serpentina.server.client import Client
from serpentina.server.incoming import Incoming
from serpentina.server.scanning import Scanner, check_photo_size
from serpentina.server.taps import Taps
from serpentina.storage.backup.merging import restore
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError

_MESSAGE = TypeAdapter(Message)


class Uploads:
    """Files are streamed to disk, and wait there for their turn."""

    def __init__(
        self, database: Database, incoming: Incoming, scanner: Scanner, taps: Taps
    ) -> None:
        self._screens, self._incoming, self._taps = Screens(database), incoming, taps
        self._database, self._backup_queue = database, ThreadPoolExecutor(1)
        photo = partial(self._upload, submit=scanner.submit, check_size=check_photo_size)
        backup = partial(self._upload, submit=self._submit_backup, check_size=lambda _: None)
        self.routes = [
            Route("/api/photo", photo, methods=["POST"]),
            Route("/api/restore", backup, methods=["POST"]),
            Route("/api/room/{size:int}", self._room),
        ]

    def _submit_backup(self, file: Path) -> Future[Any]:
        return self._backup_queue.submit(restore, self._database, file)

    def _room(self, request: Request) -> Response:
        """Checks the free disk space first: a browser sees no error until an upload has ended."""
        self._incoming.check_room(request.path_params["size"])
        return JSONResponse({})

    async def _upload(
        self,
        request: Request,
        submit: Callable[[Path], Future[Any]],
        check_size: Callable[[int], None],
    ) -> Response:
        message = _message_of(request)
        try:
            check_size(size := int(request.headers.get("content-length", 0)))
            file = self._incoming.new_file(size)
            try:
                with self._incoming.explaining_failures():
                    await _save(request, file, check_size)
                    result = await _result_of(submit(file))
            finally:
                self._incoming.remove(file)
        except StorageError:
            raise
        except InputError as error:
            result = error

        def store_and_draw() -> dict[str, Any]:
            self._screens.receive(Client.of(request).device, message, result)
            return self._taps.answer(request, Exchange([]))

        return JSONResponse(await run_in_threadpool(store_and_draw))


async def _result_of(work: Future[UploadResult]) -> UploadResult:
    try:
        return await asyncio.wrap_future(work)
    except (InputError, OSError):
        raise
    except Exception as error:  # After a status of 500, the page would send the file for ever.
        return in_words(error, "An upload could not be read.")


def _message_of(request: Request) -> Message:
    """Requiring a custom header also guards against cross-site request forgery (CSRF)."""
    try:
        return _MESSAGE.validate_json(unquote(request.headers.get("x-message", "")))
    except ValidationError as error:
        raise HTTPException(403, "An upload needs its X-Message header.") from error


async def _save(request: Request, file: Path, check_size: Callable[[int], None]) -> None:
    with file.open("wb") as content:
        async for chunk in request.stream():
            content.write(chunk)
            check_size(content.tell())
