"""The plain page that holds the screens. It has nothing of Streamlit, and needs no websocket."""

from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from serpentina.server.documents import rendered
from serpentina.server.settings import PLAY_PATH
from serpentina.server.taps import Taps
from serpentina.words import Words

PACKAGE = Path(__file__).parents[1]
# Their URLs mirror their folders, so that scripts import each other by relative paths.
STATIC_FOLDERS = ("screens/static", "server/static")


def routes(taps: Taps, computer_path: str) -> list[BaseRoute]:
    """The page is at `/` too, where its script sends a computer on to `computer_path`."""
    page = partial(_page, taps, _static_urls("screens/static/**/*"))
    return [
        Route(PLAY_PATH, partial(page, None)),
        Route("/", partial(page, computer_path)),
        *(Mount(f"/page/{name}", StaticFiles(directory=PACKAGE / name)) for name in STATIC_FOLDERS),
    ]


def _page(taps: Taps, files: list[str], computer_path: str | None, request: Request) -> Response:
    screen = taps.draw(request)
    facts = {"screen": screen.for_page(), "files": files, "computer_path": computer_path}
    return HTMLResponse(rendered("play", Words(screen.language), **facts))


def _static_urls(pattern: str) -> list[str]:
    return sorted(f"page/{file.relative_to(PACKAGE).as_posix()}" for file in PACKAGE.glob(pattern))
