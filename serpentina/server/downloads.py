"""The route for stored photos, score sheets and backups."""

import re
import unicodedata
from functools import partial
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from serpentina.cyrillic import to_latin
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
    # They are mostly JPEG, which compressing only slows down.
    headers = (_saved_as(file.name) if file.name else UNCHANGING) | {"Content-Encoding": "identity"}
    return StreamingResponse(file.pieces, headers=headers, media_type=file.media_type)


def _saved_as(name: str) -> dict[str, str]:
    """RFC 6266: the name in UTF-8, and in ASCII for programs such as curl that read only that."""
    latin = unicodedata.normalize("NFKD", to_latin(name)).replace("đ", "dj").replace("Đ", "Dj")
    plain, encoded = re.sub(r"[^\w.-]", "", latin, flags=re.ASCII), quote(name, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}
