"""The Streamlit page: one component, which starts the screens' script with the first screen."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from serpentina.screens import Exchange
from serpentina.server.documents import rendered
from serpentina.server.gate import device_of, language_of
from serpentina.server.taps import Taps
from serpentina.words import Language, Words

PACKAGE = Path(__file__).parents[1]
# Their addresses mirror their folders, so that scripts import each other by relative paths.
STATIC_FOLDERS = ("screens/static", "server/static")
COMPONENT = """export default async ({ data }) =>
  (await import(new URL("page/server/static/start.js", document.baseURI))).start(data);"""


def mount(taps: Taps) -> None:
    st.set_page_config("Serpentina", (PACKAGE / "screens/static/icon.svg").read_text())
    context = st.context
    asker = device_of(context.cookies), language_of(context.headers), context.url or ""
    screen = taps.answer(*asker, Exchange([]))
    st.components.v2.component("serpentina", js=COMPONENT)(data=screen)


def routes() -> list[BaseRoute]:
    mounts = [
        Mount(f"/page/{folder}", StaticFiles(directory=PACKAGE / folder))
        for folder in STATIC_FOLDERS
    ]
    return [Route("/", _index), *mounts]


def _index(request: Request) -> Response:
    return HTMLResponse(_index_in(language_of(request.headers)))


@cache
def _index_in(language: Language) -> str:
    """Streamlit's own bundle in a document of ours, which readies older browsers for it."""
    theirs = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    ours = [
        f"page/{file.relative_to(PACKAGE).as_posix()}"
        for folder in STATIC_FOLDERS
        for file in sorted((PACKAGE / folder).rglob("*"))
    ]
    bundle = re.findall(r'"\./(static/(?:js|css)/[^"]+)"', theirs)
    (entry,) = re.findall(r'<script type="module"[^>]* src="\./([^"]+)"', theirs)
    return rendered("index", Words(language), entry=entry, bundle=bundle, ours=ours)
