"""What a player waits for, in Chromium on loopback, with no stored matches and with many."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from uuid import uuid4

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.measuring import EXAMPLE, Figure, phone_photo
from serpentina.screens import intake
from serpentina.server.site import Site
from serpentina.storage import matches, photos
from serpentina.storage.records import Match
from tests.harness import Server, open_app, start_browser

STORED, ROUNDS = 1000, 15
NOISE = 1.15  # How far two medians of the same thing may differ.
# Runs in the page, from the player's own event to the frame that shows the total.
STOPWATCH = """([event, total]) => {
    const { root } = window.serpentina;
    window.waited = new Promise((resolve) => root.addEventListener(event, ({ timeStamp }) => {
        const shown = () => root.querySelector(".total")?.textContent;
        const check = () => shown() === total && !root.dataset.busy
            ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check);
        requestAnimationFrame(check);
    }, { once: true, capture: true }));
}"""


def measure(scratch: Path) -> Iterator[Figure]:
    photo = phone_photo(scratch)
    with sync_playwright() as playwright, ExitStack() as servers:
        browser, pages = start_browser(playwright), []
        for count in (0, STORED):
            _store_matches(scratch / str(count), count)
            server = servers.enter_context(Server(scratch / str(count)))
            pages.append(open_app(browser, server.link))
        rounds = [[time for page in pages for time in _waits(page, photo)] for _ in range(ROUNDS)]
    upload, correction, full_upload, full_correction = map(median, zip(*rounds, strict=True))
    for name, empty, full, limit in (
        ("App: 12-megapixel photo to score on screen", upload, full_upload, 1500),
        ("App: a correction", correction, full_correction, 300),
    ):
        yield Figure(name, empty, "ms", limit)
        yield Figure(f"… with {STORED:,} stored matches", full, "ms", min(limit, empty * NOISE))


def _store_matches(folder: Path, count: int) -> None:
    """Finished matches, each deal with a token photo of its own, and one just begun."""
    with Site(folder).database().writing() as connection:
        deal = intake.read(EXAMPLE.read_bytes()).keep(connection).scored()
        for _ in range(count):
            deals = tuple(
                replace(
                    deal,
                    sighting=deal.sighting
                    and replace(deal.sighting, photo=photos.keep(connection, uuid4().bytes * 500)),
                    points=number,
                    agreed=True,
                )
                for number in range(8)
            )
            matches.save(connection, replace(_new_match(), deals=deals))
        matches.save(connection, current := _new_match())
        matches.make_current(connection, current.id)


def _new_match() -> Match:
    return Match(uuid4().hex, ("A", "B"), datetime.now(UTC))


def _waits(page: Page, photo: Path) -> tuple[float, float]:
    page.evaluate(STOPWATCH, ["change", "14"])
    page.set_input_files(".app input[name=camera]", photo)
    upload = page.evaluate("window.waited")
    page.tap(".board [data-card='8S']")
    page.tap(".ranks [value='9']")
    page.evaluate(STOPWATCH, ["click", "12"])
    page.tap(".suits [value=S]")
    return upload, page.evaluate("window.waited")
