"""The page's one conversation with the server: it sends its waiting taps, and gets its screen."""

import logging
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from serpentina.screens import Exchange, HostContext, Screens
from serpentina.server.gate import device_of, is_loopback, language_of
from serpentina.server.settings import Settings
from serpentina.storage.database import Database
from serpentina.words import Language

MOST_BYTES = 2_000_000
_EXCHANGE = TypeAdapter(Exchange)


class Taps:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._screens, self._settings = Screens(database), settings
        self._lan_command = settings.lan_command
        self.routes = [Route("/api/taps", self._exchange, methods=["POST"])]

    def answer(
        self, device: str, language: Language, url: str, exchange: Exchange
    ) -> dict[str, Any]:
        context = HostContext(language, self._links(url), self._lan_command)
        return self._screens.answer(device, exchange, context).for_page(exchange.shown)

    def answer_to(self, request: Request, exchange: Exchange) -> dict[str, Any]:
        device, language = device_of(request.cookies), language_of(request.headers)
        return self.answer(device, language, str(request.url), exchange)

    async def _exchange(self, request: Request) -> Response:
        """An answer of 200 says that every tap is stored."""
        # A form on another site cannot send this type.
        if request.headers.get("content-type") != "application/json":
            raise HTTPException(403)
        if int(request.headers.get("content-length", MOST_BYTES)) >= MOST_BYTES:
            raise HTTPException(413)
        try:
            exchange = _EXCHANGE.validate_json(await request.body())
        except ValidationError as error:
            logging.getLogger(__name__).warning("Taps that make no sense: %s", error)
            raise HTTPException(400) from error
        return JSONResponse(await run_in_threadpool(self.answer_to, request, exchange))

    def _links(self, url: str) -> tuple[str, ...]:
        here = urlsplit(url)
        reached_by = [] if is_loopback(here.hostname) else [f"{here.scheme}://{here.netloc}"]
        origins = dict.fromkeys([*reached_by, *self._settings.lan_origins])
        return tuple(map(self._settings.link, origins)) if self._settings.key else ()
