"""The route for stored photos, score sheets and backups."""

from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from serpentina.screens.history.downloads import download
from serpentina.server.client import Client
from serpentina.storage.database import Database

UNCHANGING = {"Cache-Control": "private, max-age=31536000, immutable"}


def route(database: Database) -> Route:
    return Route("/api/{path:path}", partial(_send, database))


def _send(database: Database, request: Request) -> Response:
    client = Client.of(request)
    if not (
        file := download(database, client.device, request.path_params["path"], client.timezone)
    ):
        raise HTTPException(404)
    saved_as = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    # They are mostly JPEG, which compressing only slows down.
    headers = (saved_as if file.name else UNCHANGING) | {"Content-Encoding": "identity"}
    return StreamingResponse(file.pieces, headers=headers, media_type=file.media_type)
