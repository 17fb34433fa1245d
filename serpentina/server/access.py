"""Access control. Every request passes through here, those for Streamlit's routes included."""

import re
import secrets
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from serpentina.server.client import DEVICE_COOKIE, NO_DEVICE, Client
from serpentina.server.documents import rendered
from serpentina.words import Words

KEY_COOKIE = "serpentina_key"
COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; "
        "connect-src 'self' blob: data: ws://{host} wss://{host}; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Serpentina": "1",  # Lets the page tell our responses from a proxy's.
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class AccessControl:
    """With a key, admits whoever has it. Without one, admits only this computer."""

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
            page = rendered("refused", Words(Client.of(request).language), reason=refusal)
            response = HTMLResponse(page, 401 if refusal == "key" else 403, _headers(request))
            await response(scope, receive, send)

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
            matches = any(secrets.compare_digest(one.encode(), expected) for one in offered)
            return None if matches else "key"
        # The host's name is checked too, against DNS rebinding.
        client = request.client.host if request.client else None
        return None if is_loopback(client) and is_loopback(hostname) else "local"

    def _with_headers(self, request: HTTPConnection, send: Send) -> Send:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_headers(request))
                # Otherwise a browser would mix cached scripts with new ones after an upgrade.
                headers.setdefault("Cache-Control", "no-cache")
                if headers.get("Content-Type", "").startswith("text/html"):
                    for cookie in self._cookies(request):
                        headers.append("Set-Cookie", cookie)
            await send(message)

        return send_with_headers

    def _cookies(self, request: HTTPConnection) -> list[str]:
        device = Client.of(request).device
        values = {DEVICE_COOKIE: secrets.token_hex(12) if device == NO_DEVICE else device}
        if self.key:
            # Browsers share cookies between ports, so each key gets its own cookie name.
            values[f"{KEY_COOKIE}_{_digest(_digest(self.key))[:8]}"] = _digest(self.key)
        # Not with our own certificate: the next start may be on plain HTTP, which could neither
        # read nor replace a secure cookie.
        is_proxied = request.scope["scheme"] == "https" and "x-forwarded-proto" in request.headers
        secure = "; Secure" * is_proxied
        return [
            f"{name}={value}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
            for name, value in values.items()
        ]


def _headers(request: HTTPConnection) -> dict[str, str]:
    host = re.sub(r"[^\w.:\[\]-]", "", request.headers.get("host", ""))
    return {name: text.format(host=host) for name, text in HEADERS.items()}


def _digest(key: str) -> str:
    """The cookie holds a hash, since a key may have characters that a cookie cannot."""
    return sha256(key.encode(errors="replace")).hexdigest()
