"""Files in and out: photos, score sheets and backups. These routes serve the app's own page."""

import io
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pydantic import TypeAdapter, ValidationError
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from scoring.errors import InputError
from serpentina.screens import intake
from serpentina.screens.actions import perform
from serpentina.screens.actions.visit import Visit
from serpentina.screens.views import templates
from serpentina.server.gate import device_of
from serpentina.server.site import SITE
from serpentina.storage import backup, matches, photos
from serpentina.storage.errors import StorageError
from serpentina.storage.records import Corners
from serpentina.storage.score_sheet import as_csv
from serpentina.words import Language, Words
from vision.draw import as_jpeg, cut_out
from vision.errors import PhotoProblem
from vision.photo import MAX_MEGABYTES, MEGA, open_photo
from vision.runtime import SHIPPED_NETWORKS

EXAMPLE = Path(__file__).parents[1] / "screens" / "static" / "example.jpg"
UNCHANGING = {"Cache-Control": "private, max-age=31536000, immutable"}
_CORNERS: TypeAdapter[Corners] = TypeAdapter(Corners)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    try:
        SITE.check_key()
    except InputError as error:
        raise SystemExit(Words().error(error)) from None
    loading = threading.Thread(target=_load_ahead)
    loading.start()
    yield
    loading.join()


def _load_ahead() -> None:
    templates.compile_all()
    SHIPPED_NETWORKS.load_all()


async def _take_photo(request: Request) -> Response:
    content = io.BytesIO()
    try:
        await _receive(request, content, MAX_MEGABYTES)
        read = await run_in_threadpool(intake.read, content.getvalue())
    except InputError as error:
        failure = error
        return await _answer(request, lambda visit: visit.complain(failure, "photo_error"))
    return await _answer(request, lambda visit: visit.begin(read.keep(visit.connection)))


async def _restore(request: Request) -> Response:
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "backup")
        try:
            with file.open("wb") as content:
                await _receive(request, content, backup.MAX_BACKUP_MEGABYTES)
            added = await run_in_threadpool(backup.restore, SITE.database(), file)
        except InputError as error:
            failure = error
            return await _answer(request, lambda visit: visit.complain(failure))
    news = "restored" if added else "nothing_restored"
    return await _answer(request, lambda visit: visit.tell(news, count=added))


async def _receive(request: Request, file: IO[bytes], megabytes: int) -> None:
    # A form on another site cannot set this header, and it names the upload if it comes again.
    if not request.headers.get("x-message"):
        raise HTTPException(403)
    too_large = InputError(PhotoProblem.FILE_TOO_LARGE, limit=megabytes)
    if int(request.headers.get("content-length", 0)) > megabytes * MEGA:
        raise too_large
    async for chunk in request.stream():
        file.write(chunk)
        if file.tell() > megabytes * MEGA:
            raise too_large


async def _answer(request: Request, outcome: Callable[[Visit], None]) -> Response:
    """The outcome goes to the device's desk, so it shows even if this answer is lost."""
    device, message = device_of(request.cookies), request.headers["x-message"]
    await run_in_threadpool(perform, SITE.database(), device, message, outcome)
    return Response(status_code=204)


def _stored_photo(request: Request) -> bytes:
    with SITE.database().reading() as connection:
        if jpeg := photos.load(connection, request.path_params["photo"]):
            return jpeg
    raise HTTPException(404)


def _photo(request: Request) -> Response:
    return Response(_stored_photo(request), headers=UNCHANGING, media_type="image/jpeg")


def _cut_out(request: Request) -> Response:
    try:
        pairs = [corner.split(",") for corner in request.query_params.getlist("corner")]
        card = cut_out(open_photo(_stored_photo(request)).pixels, _CORNERS.validate_python(pairs))
    except ValidationError as error:
        raise HTTPException(400) from error
    return Response(as_jpeg(card), headers=UNCHANGING, media_type="image/jpeg")


def _example(_: Request) -> Response:
    return FileResponse(EXAMPLE)


def _score_sheet(request: Request) -> Response:
    with SITE.database().reading() as connection:
        if not (match := matches.load(connection, request.path_params["match"])):
            raise HTTPException(404)
    saved_as = f'attachment; filename="serpentina-{match.started:%Y-%m-%d-%H%M}.csv"'
    return Response(as_csv(match), headers={"Content-Disposition": saved_as}, media_type="text/csv")


def _backup(_: Request) -> Response:
    scratch = TemporaryDirectory()
    file = Path(scratch.name, f"serpentina-{date.today()}.sqlite")
    backup.back_up(SITE.database(), file)
    return FileResponse(file, filename=file.name, background=BackgroundTask(scratch.cleanup))


def _route(
    path: str, handler: Callable[[Request], Response | Awaitable[Response]], method: str = "GET"
) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            response = await run_in_threadpool(handler, request)
            return response if isinstance(response, Response) else await response
        except ClientDisconnect:
            return Response(status_code=400)
        except StorageError as error:
            language = Language.of_browser(request.headers.get("accept-language"))
            return PlainTextResponse(Words(language).error(error), 507)

    return Route(f"/api/{path}", endpoint, methods=[method])


ROUTES = [
    _route("photo", _take_photo, "POST"),
    _route("restore", _restore, "POST"),
    _route("example.jpg", _example),
    _route("photos/{photo}.jpg", _photo),
    _route("photos/{photo}/card.jpg", _cut_out),
    _route("matches/{match}.csv", _score_sheet),
    _route("backup", _backup),
]
