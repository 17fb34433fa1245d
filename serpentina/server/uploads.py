"""Photos and backups coming in. The outcome goes to the device's screen, which is the answer."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

import cv2
from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from scoring.errors import InputError
from serpentina.screens import Exchange, Message, Screens, UploadResult
from serpentina.screens.deal.scans import STORED_QUALITY, STORED_SIDE, Scan
from serpentina.screens.errors import in_words
from serpentina.server.gate import device_of
from serpentina.server.taps import Taps
from serpentina.storage.backup.contents import MAX_BACKUP_MEGABYTES
from serpentina.storage.backup.merging import restore
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError, no_temporary_space
from vision.draw import as_jpeg
from vision.errors import PhotoProblem
from vision.networks import Networks, finished
from vision.photo import open_photo
from vision.picture import MAX_MEGABYTES, MEGA, Picture
from vision.reading import survey

_MESSAGE = TypeAdapter(Message)


def scan(file: Path, networks: Networks) -> Scan:
    photo = open_photo(file)
    with ThreadPoolExecutor(1) as beside:
        keeping = beside.submit(_to_keep, photo)
        return Scan(finished(survey(photo, networks)), *keeping.result())


def _to_keep(photo: Picture) -> tuple[bytes, tuple[int, int], float]:
    share = min(1, STORED_SIDE / max(photo.size))
    # It shrinks so little that interpolating looks as good as averaging, and is far faster.
    small = cv2.resize(photo.pixels, None, fx=share, fy=share, interpolation=cv2.INTER_LINEAR)
    scale = max(small.shape) / max(photo.pixels.shape) / photo.scale
    return as_jpeg(small, STORED_QUALITY), (small.shape[1], small.shape[0]), scale


class Uploads:
    """Files wait on disk and are opened one at a time, so that memory never adds up."""

    def __init__(self, database: Database, networks: Networks, taps: Taps) -> None:
        self._taps = taps
        self._database, self._screens, self._networks = database, Screens(database), networks
        self._photo_queue, self._backup_queue = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.routes = [
            Route("/api/photo", self._photo, methods=["POST"]),
            Route("/api/restore", self._backup, methods=["POST"]),
        ]

    async def _photo(self, request: Request) -> Response:
        return await self._take(
            request, MAX_MEGABYTES, self._photo_queue, lambda file: scan(file, self._networks)
        )

    async def _backup(self, request: Request) -> Response:
        return await self._take(
            request,
            MAX_BACKUP_MEGABYTES,
            self._backup_queue,
            lambda file: restore(self._database, file),
        )

    async def _take(
        self,
        request: Request,
        megabytes: int,
        queue: ThreadPoolExecutor,
        read: Callable[[Path], UploadResult],
    ) -> Response:
        message = _message_of(request)
        try:
            with TemporaryDirectory() as scratch:
                await _receive(request, file := Path(scratch, "upload"), megabytes)
                result = await asyncio.wrap_future(queue.submit(_outcome, read, file))
        except OSError as error:
            raise no_temporary_space(error) from error
        except StorageError:
            raise
        except InputError as error:
            result = error

        def stored_and_drawn() -> dict[str, Any]:
            self._screens.receive(device_of(request.cookies), message, result)
            return self._taps.answer_to(request, Exchange([]))

        return JSONResponse(await run_in_threadpool(stored_and_drawn))


def _outcome(read: Callable[[Path], UploadResult], file: Path) -> UploadResult:
    try:
        return read(file)
    except (InputError, OSError):
        raise
    except Exception as error:  # Or the page would send the same file for ever.
        return in_words(error, "An upload could not be read.")


def _message_of(request: Request) -> Message:
    """A form on another site cannot set this header."""
    try:
        return _MESSAGE.validate_json(unquote(request.headers.get("x-message", "")))
    except ValidationError as error:
        logging.getLogger(__name__).warning("An upload without a message: %s", error)
        raise HTTPException(403) from error


async def _receive(request: Request, file: Path, megabytes: int) -> None:
    too_large = InputError(PhotoProblem.FILE_TOO_LARGE, limit=megabytes)
    if int(request.headers.get("content-length", 0)) > megabytes * MEGA:
        raise too_large
    with file.open("wb") as content:
        async for chunk in request.stream():
            content.write(chunk)
            if content.tell() > megabytes * MEGA:
                raise too_large
