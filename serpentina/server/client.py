"""What a browser's cookies and headers say about it."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol
from zoneinfo import ZoneInfo

from serpentina.words import Language

DEVICE_COOKIE = "serpentina_device"
TIMEZONE_COOKIE = "serpentina_timezone"  # Set by static/start.js.
NO_DEVICE = "without cookies"


class BrowserRequest(Protocol):
    """A Starlette request, or `streamlit.context`."""

    @property
    def cookies(self) -> Mapping[str, str]: ...

    @property
    def headers(self) -> Mapping[str, str]: ...


class Client(NamedTuple):
    device: str
    language: Language
    timezone: ZoneInfo | None

    @classmethod
    def of(cls, request: BrowserRequest) -> "Client":
        device = request.cookies.get(DEVICE_COOKIE, "")
        return cls(
            device if re.fullmatch("[0-9a-f]{24}", device) else NO_DEVICE,
            Language.of_browser(request.headers.get("accept-language")),
            _timezone(request.cookies.get(TIMEZONE_COOKIE, "")),
        )


def _timezone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):  # An unknown name, a malformed one, or a folder's.
        return None
