"""Puts a server together from its settings."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from scoring.errors import InputError
from serpentina.screens.page import templates
from serpentina.server import downloads, page
from serpentina.server.gate import Gate, language_of
from serpentina.server.settings import Settings
from serpentina.server.taps import Taps
from serpentina.server.uploads import Uploads
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError
from serpentina.storage.tidying import tidy
from serpentina.words import Words
from vision.runtime import SHIPPED_NETWORKS

TIDY_SECONDS = 3600
SWITCH_SECONDS = 0.0003
NOT_STORED = 507


def app_arguments(settings: Settings | None = None) -> dict[str, Any]:
    """For `streamlit.App`, which `streamlit run` must see called in the file that it is given."""
    try:
        settings = settings or Settings.from_environment()
    except InputError as error:
        raise SystemExit(Words().error(error)) from None
    # Each query of a tap waits this long for its turn, while the app thinks for another phone.
    sys.setswitchinterval(SWITCH_SECONDS)
    database = Database(settings.database_file)
    taps = Taps(database, settings)
    uploads = Uploads(database, SHIPPED_NETWORKS, taps)
    return {
        "script_path": partial(page.mount, taps),
        "routes": [*page.routes(), *taps.routes, *uploads.routes, downloads.route(database)],
        # Streamlit sends its own scripts uncompressed.
        "middleware": [Middleware(Gate, settings.key), Middleware(GZipMiddleware, compresslevel=6)],
        "exception_handlers": {StorageError: _not_stored, ClientDisconnect: _gone},
        "lifespan": partial(_lifespan, database),
    }


@asynccontextmanager
async def _lifespan(database: Database, _: object) -> AsyncIterator[None]:
    chores = asyncio.create_task(_do_chores(database))
    yield
    chores.cancel()


async def _do_chores(database: Database) -> None:
    await run_in_threadpool(_load_ahead)
    while True:
        await run_in_threadpool(_tidy, database)
        await asyncio.sleep(TIDY_SECONDS)


def _load_ahead() -> None:
    """A failure here comes up again, in words, when a player needs the part."""
    templates.compile_all()
    with suppress(InputError):
        SHIPPED_NETWORKS.load_all()


def _tidy(database: Database) -> None:
    """Every tap tidies too. This is for a server that nobody uses for a week."""
    with suppress(StorageError), database.writing() as connection:
        tidy(connection)


def _not_stored(request: Request, error: StorageError) -> Response:
    return PlainTextResponse(Words(language_of(request.headers)).error(error), NOT_STORED)


def _gone(_: Request, __: ClientDisconnect) -> Response:
    return Response(status_code=400)
