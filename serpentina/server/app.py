"""Builds the ASGI app: our routes and middleware around the Streamlit pages."""

import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from scoring.errors import InputError
from serpentina.screens.page import templates
from serpentina.server import downloads, page
from serpentina.server.access import AccessControl
from serpentina.server.client import Client
from serpentina.server.desktop import navigation, table
from serpentina.server.desktop.context import Services
from serpentina.server.frames import Frames
from serpentina.server.incoming import Incoming
from serpentina.server.scanning import Scanner, load_networks
from serpentina.server.settings import Settings
from serpentina.server.taps import Taps
from serpentina.server.uploads import Uploads
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError
from serpentina.words import Words

THREAD_SWITCH_SECONDS = 0.0003
INSUFFICIENT_STORAGE = 507


def app_arguments(settings: Settings | None = None) -> dict[str, Any]:
    """The arguments of `st.App`. `streamlit run` needs the call itself to stand in app.py."""
    try:
        settings = settings or Settings.from_environment()
    except InputError as error:
        raise SystemExit(Words().error(error)) from None
    # While one thread computes the opponent's move, each SQL query of another phone's tap waits
    # this long for Python's global lock. The default of 5 ms would add up to a visible delay.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    database, incoming = Database(settings.database_file), Incoming(settings.folder)
    incoming.remove_leftovers()
    taps, scanner = Taps(database, settings), Scanner()
    return {
        "script_path": partial(navigation.show, Services(database, scanner)),
        "routes": [
            *page.routes(taps, computer_path=table.PATH),
            *taps.routes,
            *Uploads(database, incoming, scanner, taps).routes,
            Frames(database, scanner, taps).route,
            downloads.route(database),
        ],
        "middleware": [
            Middleware(AccessControl, settings.key),
            # Streamlit does not compress its own scripts.
            Middleware(GZipMiddleware, compresslevel=6),
        ],
        "exception_handlers": {StorageError: _not_stored, ClientDisconnect: _disconnected},
        "lifespan": _lifespan,
    }


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up).start()
    yield


def _warm_up() -> None:
    """Loads the templates and the networks before the first request needs them."""
    templates.compile_all()
    load_networks()


def _not_stored(request: Request, error: StorageError) -> Response:
    return PlainTextResponse(Words(Client.of(request).language).error(error), INSUFFICIENT_STORAGE)


def _disconnected(_: Request, __: ClientDisconnect) -> Response:
    return Response(status_code=400)
