"""Decides who gets in. Every page, upload, photo and websocket passes through here."""

import re
import secrets
from collections.abc import Mapping
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from serpentina.server.documents import rendered
from serpentina.words import Language, Words

KEY_COOKIE, DEVICE_COOKIE = "serpentina_key", "serpentina_device"
COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; "
        "connect-src 'self' blob: ws://{host} wss://{host}; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def device_of(cookies: Mapping[str, str]) -> str:
    device = cookies.get(DEVICE_COOKIE, "")
    return device if re.fullmatch("[0-9a-f]{24}", device) else "without cookies"


def language_of(headers: Mapping[str, str]) -> Language:
    return Language.of_browser(headers.get("accept-language"))


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Gate:
    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self.app, self.key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        if not (refusal := self._refusal(request)):
            await self.app(scope, receive, self._with_headers(request, send))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})  # The client sees a 403.
        else:
            page = rendered("refused", Words(language_of(request.headers)), reason=refusal)
            await HTMLResponse(page, 401 if refusal == "key" else 403)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "")
        try:
            hostname = urlsplit(f"//{host}").hostname
            origin = urlsplit(request.headers.get("origin", f"//{host}")).netloc
        except ValueError:
            return "origin"
        if origin != host:
            return "origin"
        if self.key:
            offered = (
                _digest(request.query_params.get("key", "")),
                *(value for name, value in request.cookies.items() if name.startswith(KEY_COOKIE)),
            )
            expected = _digest(self.key).encode()
            fits = any(secrets.compare_digest(one.encode(), expected) for one in offered)
            return None if fits else "key"
        # The name matters too: another site can point its own name at this machine.
        client = request.client.host if request.client else None
        return None if is_loopback(client) and is_loopback(hostname) else "local"

    def _with_headers(self, request: HTTPConnection, send: Send) -> Send:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                host = re.sub(r"[^\w.:\[\]-]", "", request.headers.get("host", ""))
                headers.update({name: text.format(host=host) for name, text in HEADERS.items()})
                headers.setdefault("Cache-Control", "no-cache")  # Or an upgrade would mix scripts.
                if request.scope["path"] == "/":
                    for cookie in self._cookies(request):
                        headers.append("Set-Cookie", cookie)
            await send(message)

        return sending

    def _cookies(self, request: HTTPConnection) -> list[str]:
        device = device_of(request.cookies)
        values = {DEVICE_COOKIE: device if device.isalnum() else secrets.token_hex(12)}
        if self.key:
            # Cookies know no ports, so each server on one computer needs a name of its own.
            values[f"{KEY_COOKIE}_{_digest(_digest(self.key))[:8]}"] = _digest(self.key)
        secure = "; Secure" * (request.scope["scheme"] == "https")
        return [
            f"{name}={value}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
            for name, value in values.items()
        ]


def _digest(key: str) -> str:
    """So that a key of any characters fits in a cookie."""
    return sha256(key.encode(errors="replace")).hexdigest()
