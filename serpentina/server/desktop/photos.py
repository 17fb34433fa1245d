"""The Photos page: reads any number of photos and films, and lists their results."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from importlib import resources
from math import ceil

import streamlit as st

from scoring import Runs
from serpentina.server.desktop import photo_card
from serpentina.server.desktop.context import PageContext
from serpentina.server.desktop.results import PhotoResult, as_csv, as_zip
from serpentina.server.scanning import MAX_PHOTO_MEGABYTES
from serpentina.words import Words

PATH = "photos"
RESULTS_PER_PAGE = 5
EXAMPLE = resources.files("serpentina.screens") / "static" / "example.jpg"


@dataclass
class Batch:
    """The photos of one browser tab."""

    waiting: list[tuple[str, bytes]] = field(default_factory=list)  # Names and contents.
    results: list[PhotoResult] = field(default_factory=list)  # The latest drop comes first.
    received: int = 0
    done: int = 0  # How many of the latest drop have been read.

    @property
    def widget_key(self) -> str:
        """Streamlit empties an upload widget only when its key changes."""
        return str(self.received)

    def add_from(self, key: str) -> None:
        value = st.session_state[key]
        files = value if isinstance(value, list) else [value] if value else []
        for file in files:
            self.add(file.name, file.getvalue())

    def add(self, name: str, content: bytes) -> None:
        if not self.waiting:
            self.done = 0
        self.waiting.append((name, content))
        self.received += 1

    def clear(self) -> None:
        self.waiting, self.results = [], []


def show(context: PageContext) -> None:
    words, batch = context.words, st.session_state.setdefault("batch", Batch())
    st.title(words("desktop.photos"), anchor=False)
    st.caption(words("photos.introduction"))
    _inputs(batch, words)
    _read_waiting(batch, context)
    if batch.results:
        runs = _toolbar(batch, words)
        _results(batch, runs, context)
    elif st.button(words("photos.example"), icon=":material/image:"):
        batch.add(EXAMPLE.name, EXAMPLE.read_bytes())
        st.rerun()


def _inputs(batch: Batch, words: Words) -> None:
    files, webcam = f"files-{batch.widget_key}", f"webcam-{batch.widget_key}"
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.file_uploader(
            words("photos.drop"),
            accept_multiple_files=True,
            max_upload_size=MAX_PHOTO_MEGABYTES,
            label_visibility="collapsed",
            key=files,
            on_change=partial(batch.add_from, files),
        )
        uses_webcam = st.toggle(words("photos.webcam"), key="uses-webcam")
    if uses_webcam:
        st.camera_input(
            words("photos.webcam"),
            resolution="1080p",
            label_visibility="collapsed",
            width=640,
            key=webcam,
            on_change=partial(batch.add_from, webcam),
        )


def _read_waiting(batch: Batch, context: PageContext) -> None:
    """A click interrupts this at the progress bar, and the next run goes on from that file."""
    bar = st.empty()

    @lru_cache(1)  # A film reports at each frame, but the bar is drawn only when it has grown.
    def draw(percent: int, done: int, total: int) -> None:
        bar.progress(percent, context.words("photos.progress", number=done + 1, total=total))

    def progress(share: float) -> None:
        total = batch.done + len(batch.waiting)
        draw(int(100 * (batch.done + share) / total), batch.done, total)

    while batch.waiting:
        progress(0)
        (name, content), number = batch.waiting[0], len(batch.results) + 1
        results = PhotoResult.read_all(number, name, content, context.services.scanner, progress)
        batch.waiting.pop(0)
        batch.results[batch.done : batch.done] = results
        batch.done += len(results)
    bar.empty()


def _toolbar(batch: Batch, words: Words) -> Runs:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rules: list[Runs] = list(Runs)
        runs: Runs = st.selectbox(
            words("photos.runs"),
            rules,
            format_func=lambda runs: words(f"runs.{runs}"),
            width=260,
            key="runs",
            persist_state="session",
        )
        st.space("stretch")
        for kind, write in (("csv", as_csv), ("zip", as_zip)):
            st.download_button(
                words(f"photos.download_{kind}"),
                partial(write, batch.results, runs, words),
                f"serpentina-photos.{kind}",
                icon=":material/download:",
                on_click="ignore",
            )
        st.button(words("photos.clear"), icon=":material/delete:", on_click=batch.clear)
    return runs


def _results(batch: Batch, runs: Runs, context: PageContext) -> None:
    words, results = context.words, batch.results
    if len(results) > 1:
        to_check = [result for result in results if result.note(words)]
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            st.markdown(f"**{words('photos.count', count=len(results))}**", width="content")
            label = words("photos.only_to_check", number=len(to_check))
            if st.toggle(label, key=f"only-to-check-{batch.widget_key}"):
                results = to_check
    cards, pages, page = st.container(), ceil(len(results) / RESULTS_PER_PAGE), 1
    if pages > 1:
        with st.container(horizontal_alignment="center"):
            page = st.pagination(pages, key=f"page-{batch.widget_key}")
    with cards:
        for result in results[(page - 1) * RESULTS_PER_PAGE : page * RESULTS_PER_PAGE]:
            photo_card.show(result, runs, context)
