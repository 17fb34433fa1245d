"""Keeps files that are dropped on Streamlit's widgets on disk, not in memory.

Streamlit holds every upload in memory until the browser's tab is closed, and has no call that frees
one. So a middleware saves the file, and gives Streamlit a short token as the file's content.
"""

import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders, UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from urllib3 import encode_multipart_formdata

from scoring.errors import InputError
from serpentina.server.incoming import Incoming
from serpentina.server.scanning import check_photo_size

UNCLAIMED_SECONDS = 3600  # After this, the tab that sent a file is taken to be closed.


class Spool:
    def __init__(self, incoming: Incoming) -> None:
        self._incoming, self._lock = incoming, threading.Lock()
        self._waiting: dict[bytes, tuple[float, Path | InputError]] = {}

    def add(self, content: BinaryIO, size: int) -> bytes:
        """Returns the token. If the file cannot be kept, opening the token says why."""
        self._remove_unclaimed()
        token = secrets.token_hex().encode()
        try:
            saved: Path | InputError = self._save(content, size)
        except InputError as error:
            saved = error
        with self._lock:
            self._waiting[token] = time.monotonic(), saved
        return token

    @contextmanager
    def claim(self, content: bytes) -> Iterator[Path | bytes]:
        """The file behind a token, which is then deleted. Other content is passed on as it is."""
        with self._lock:
            _, saved = self._waiting.pop(content, (0, content))
        if isinstance(saved, InputError):
            raise saved
        try:
            yield saved
        finally:
            if isinstance(saved, Path):
                self._incoming.remove(saved)

    def _save(self, content: BinaryIO, size: int) -> Path:
        check_photo_size(size)
        file = self._incoming.new_file(size)
        try:
            with self._incoming.explaining_failures(), file.open("wb") as copy:
                shutil.copyfileobj(content, copy)
        except InputError:
            self._incoming.remove(file)
            raise
        return file

    def _remove_unclaimed(self) -> None:
        with self._lock:
            for token, (since, saved) in list(self._waiting.items()):
                if time.monotonic() - since > UNCLAIMED_SECONDS:
                    del self._waiting[token]
                    if isinstance(saved, Path):
                        self._incoming.remove(saved)


class SpoolMiddleware:
    """Streamlit's widgets send each file as a form, by PUT. No route of ours uses that method."""

    def __init__(self, app: ASGIApp, spool: Spool) -> None:
        self.app, self.spool = app, spool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        size = int(request.headers.get("content-length", 0))
        if not 0 < size <= st.get_option("server.maxUploadSize") * 2**20:
            await Response(status_code=413 if size else 411)(scope, receive, send)
            return
        try:
            body, content_type = await self._with_tokens(request)
        except ClientDisconnect:
            return
        MutableHeaders(scope=scope).update(
            {"Content-Type": content_type, "Content-Length": str(len(body))}
        )

        async def receive_tokens() -> Message:
            return {"type": "http.request", "body": body}

        await self.app(scope, receive_tokens, send)

    async def _with_tokens(self, request: Request) -> tuple[bytes, str]:
        fields = {}
        async with request.form() as form:
            for name, file in form.items():
                if isinstance(file, UploadFile):
                    token = await run_in_threadpool(self.spool.add, file.file, file.size or 0)
                    fields[name] = file.filename or "", token
        return encode_multipart_formdata(fields)
