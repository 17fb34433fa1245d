"""The route by which the page sends its waiting taps and gets its screen."""

import logging
from typing import Any

from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import URL
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from serpentina.screens import Exchange, HostContext, Screen, Screens
from serpentina.server.access import is_loopback
from serpentina.server.client import Client
from serpentina.server.settings import Settings
from serpentina.storage.database import Database

MOST_BYTES = 2_000_000
_EXCHANGE = TypeAdapter(Exchange)


class Taps:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._screens, self._settings = Screens(database), settings
        self._lan_command = settings.lan_command
        self.routes = [Route("/api/taps", self._exchange, methods=["POST"])]

    def draw(self, request: Request) -> Screen:
        return self._screens.draw(Client.of(request).device, self.context(request))

    def answer(self, request: Request, exchange: Exchange) -> dict[str, Any]:
        screen = self._screens.answer(Client.of(request).device, exchange, self.context(request))
        return screen.for_page(exchange.shown)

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
        return JSONResponse(await run_in_threadpool(self.answer, request, exchange))

    def context(self, request: Request) -> HostContext:
        client, links = Client.of(request), self._links(request.url)
        return HostContext(client.language, links, self._lan_command, timezone=client.timezone)

    def _links(self, here: URL) -> tuple[str, ...]:
        """For other phones. The address by which this one came is known to work, so it is first."""
        reached_by = [] if is_loopback(here.hostname) else [f"{here.scheme}://{here.netloc}"]
        origins = dict.fromkeys([*reached_by, *self._settings.lan_origins])
        return tuple(map(self._settings.link, origins)) if self._settings.key else ()
