"""The routes for the page's photos and backups. Each answers with the screen that follows."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from scoring.errors import InputError
from serpentina.screens import Exchange, Message, Screens, UploadResult
from serpentina.screens.deal.scans import Scan
from serpentina.screens.errors import as_input_error
from serpentina.server.client import Client
from serpentina.server.incoming import Incoming
from serpentina.server.scanning import Scanner, check_photo_size
from serpentina.server.taps import Taps
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError

_MESSAGE = TypeAdapter(Message)
Parsed = TypeVar("Parsed")


class Uploads:
    """Files are streamed to disk, and wait there for their turn."""

    def __init__(
        self, database: Database, incoming: Incoming, scanner: Scanner, taps: Taps
    ) -> None:
        self._screens, self._incoming, self._taps = Screens(database), incoming, taps
        self._scanner, self._backup_queue = scanner, ThreadPoolExecutor(1)
        photo = partial(self._upload, work=self._read_photo, check_size=check_photo_size)
        backup = partial(self._upload, work=self._restore, check_size=lambda _: None)
        self.routes = [
            Route("/api/photo", photo, methods=["POST"]),
            Route("/api/restore", backup, methods=["POST"]),
            Route("/api/room/{size:int}", self._room),
        ]

    async def _read_photo(self, device: str, message: Message, file: Path) -> None:
        result = await _result_of(self._scanner.submit(file))
        await run_in_threadpool(self._screens.receive, device, message, result)

    async def _restore(self, device: str, message: Message, file: Path) -> None:
        restoring = self._backup_queue.submit(self._screens.restore, device, message, file)
        await asyncio.wrap_future(restoring)

    def _room(self, request: Request) -> Response:
        """Checks the free disk space first: a browser sees no error until an upload has ended."""
        self._incoming.check_room(request.path_params["size"])
        return JSONResponse({})

    async def _upload(
        self,
        request: Request,
        work: Callable[[str, Message, Path], Awaitable[None]],
        check_size: Callable[[int], None],
    ) -> Response:
        device, message = Client.of(request).device, in_header(request, "X-Message", _MESSAGE)
        try:
            check_size(size := int(request.headers.get("content-length", 0)))
            file = self._incoming.new_file(size)
            try:
                with self._incoming.explaining_failures():
                    await _save(request, file, check_size)
                    await work(device, message, file)
            finally:
                self._incoming.remove(file)
        except StorageError:
            raise
        except InputError as error:
            await run_in_threadpool(self._screens.receive, device, message, error)
        return JSONResponse(await run_in_threadpool(self._taps.answer, request, Exchange([])))


async def _result_of(work: Future[Scan]) -> UploadResult:
    try:
        return await asyncio.wrap_future(work)
    except (InputError, OSError):
        raise
    except Exception as error:  # After a status of 500, the page would send the file for ever.
        return as_input_error(error, "An upload could not be read.")


def in_header(request: Request, name: str, kind: TypeAdapter[Parsed]) -> Parsed:
    """Requiring a custom header also guards against cross-site request forgery (CSRF)."""
    try:
        return kind.validate_json(unquote(request.headers.get(name, "")))
    except ValidationError as error:
        raise HTTPException(403, f"An upload needs its {name} header.") from error


async def _save(request: Request, file: Path, check_size: Callable[[int], None]) -> None:
    with file.open("wb") as content:
        async for chunk in request.stream():
            content.write(chunk)
            check_size(content.tell())
