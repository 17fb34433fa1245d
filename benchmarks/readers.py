"""Who reads the photos that are judged: this Python, or the pocket edition's in a browser."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Protocol

from scoring.errors import InputError
from vision.networks import Networks
from vision.photo import Source, open_photo
from vision.reading import Reading, SeenCard, cards_in, table_in

if TYPE_CHECKING:
    from playwright.sync_api import Page

# Runs in the site's own worker, with its decoder, its Python and its networks.
IN_THE_WORKER = """async ([content, wantsTable, script]) => {
    const { pyodide, pocket } = await import(self.location.href);
    const { Photo } = await import(new URL("decoding.js", self.location.href));
    const file = await (await fetch(`data:;base64,${content}`)).blob();
    const picture = await createImageBitmap(file), photo = new Photo(file, picture);
    picture.close();
    return pyodide.runPython(script)(photo, pocket, wantsTable);
}"""
IN_PYODIDE = """
import base64, pickle
from scoring.errors import InputError
from serpentina.pocket.photos import opened
from vision.reading import from_the_top, analyse_photo

async def read(photo, pocket, wants_table):
    try:
        found = await analyse_photo(await opened(photo), pocket.networks, wants_table)
        outcome = found.reading() if wants_table else from_the_top(found.cards()), None
    except InputError as error:
        outcome = None, error.code
    return base64.b64encode(pickle.dumps(outcome)).decode()
read
"""


class Reader(Protocol):
    def cards(self, source: Source) -> tuple[SeenCard, ...]: ...

    def table(self, source: Source) -> Reading: ...


class LocalReader:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks

    def cards(self, source: Source) -> tuple[SeenCard, ...]:
        return cards_in(open_photo(source), self._networks)

    def table(self, source: Source) -> Reading:
        return table_in(open_photo(source), self._networks)


class PocketReader:
    def __init__(self, page: "Page") -> None:
        (self._worker,) = (worker for worker in page.workers if "python" in worker.url)

    def cards(self, source: Source) -> tuple[SeenCard, ...]:
        return tuple(self._read(source, wants_table=False))

    def table(self, source: Source) -> Reading:
        reading: Reading = self._read(source, wants_table=True)
        return reading

    def _read(self, source: Source, wants_table: bool) -> Any:
        content = source if isinstance(source, bytes) else Path(str(source)).read_bytes()
        given = [b64encode(content).decode(), wants_table, IN_PYODIDE]
        result, problem = pickle.loads(b64decode(self._worker.evaluate(IN_THE_WORKER, given)))
        if problem:
            raise InputError(problem)
        return result


@contextmanager
def pocket_reader() -> Iterator[Reader]:
    from playwright.sync_api import sync_playwright  # Needs the `test` extra.

    from tests.harness import Site, open_app, start_browser, wait_for_python

    with TemporaryDirectory() as scratch, Site.built(Path(scratch)) as site, sync_playwright() as p:
        yield PocketReader(wait_for_python(open_app(start_browser(p), site.link)))
