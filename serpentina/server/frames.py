"""The route for the live camera's frames. They are never written to disk."""

import asyncio
from functools import lru_cache

from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from scoring.errors import InputError
from serpentina.screens import Screens
from serpentina.screens.live.camera import Frame
from serpentina.server.client import Client
from serpentina.server.scanning import Scanner, new_camera
from serpentina.server.taps import Taps
from serpentina.server.uploads import in_header
from serpentina.storage.database import Database
from serpentina.words import Words

MOST_BYTES = 5_000_000
MOST_CAMERAS = 16  # The one that was used longest ago is forgotten, and would start afresh.
_FRAME = TypeAdapter(Frame)


class Frames:
    def __init__(self, database: Database, scanner: Scanner, taps: Taps) -> None:
        self._screens, self._scanner, self._taps = Screens(database), scanner, taps
        self._cameras = lru_cache(MOST_CAMERAS)(
            lambda _, is_propped: (new_camera(is_propped), asyncio.Lock())
        )
        self.route = Route("/api/frame", self._see, methods=["POST"])

    async def _see(self, request: Request) -> Response:
        device, frame = Client.of(request).device, in_header(request, "X-Frame", _FRAME)
        if int(request.headers.get("content-length", MOST_BYTES)) >= MOST_BYTES:
            raise HTTPException(413)
        jpeg, context = await request.body(), self._taps.context(request)
        camera, turn = self._cameras((device, frame.camera), frame.is_propped)
        async with turn:  # A page that has given up on one frame sends the next.
            try:
                await asyncio.wrap_future(self._scanner.show(camera, jpeg, frame.time))
            except InputError as error:
                raise HTTPException(400, Words(context.language).error(error)) from error
            sight = await run_in_threadpool(self._screens.follow, device, camera, frame, context)
        return JSONResponse(sight)
