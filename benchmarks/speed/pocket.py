"""The pocket edition in Chromium, each figure beside its yardstick."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.speed.app import waits
from benchmarks.speed.measuring import Figure, phone_photo
from serpentina.pocket.building.dependencies import PYODIDE, Downloads
from serpentina.pocket.building.files import write_all
from tests.harness import Server, Site, open_profile, wait_for_python

STARTS, PHOTOS = 7, 20
# Pyodide as it comes, in a worker, until it can run Python.
BARE = {
    "index.html": b"""<script>window.ready = new Promise((resolve) => {
        new Worker("worker.js", { type: "module" }).onmessage = resolve; })</script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
CLOCK = """addEventListener("DOMContentLoaded", () => {
    const poll = (resolve) => {
        const ready = window.ready ?? window.pocket?.engine.ready;
        if (ready) ready.then(() => resolve(performance.now()));
        else setTimeout(poll, 20, resolve);
    };
    window.startedAt = new Promise(poll);
})"""


def measure(scratch: Path) -> Iterator[Figure]:
    photo = phone_photo(scratch)
    with Site.built(scratch / "www") as site, sync_playwright() as playwright:
        yield Figure("Pocket: first download, with gzip", _download(site.folder), "MB", 25)
        pyodide = Downloads().files(PYODIDE, lambda name: name.startswith("py"))
        write_all(site.root / "bare", pyodide | BARE)
        with open_profile(playwright, scratch / "profile") as browser:
            browser.add_init_script(CLOCK)
            links = site.link, f"{site.origin}/bare/"
            rounds = [[_start(browser, link) for link in links] for _ in range(1 + STARTS)][1:]
            ours, bare = map(median, zip(*rounds, strict=True))
            yield Figure("Pocket: opening, until a photo can be read", ours, "ms")
            yield Figure(f"… against a bare Pyodide start, {bare:.0f} ms", ours / bare, "×", 2)

        with (
            open_profile(playwright, scratch / "first visit") as browser,
            open_profile(playwright, scratch / "other") as other,
            Server(scratch) as server,
        ):
            pocket, served = browser.pages[0], other.pages[0]
            pocket.goto(site.link)
            served.goto(server.link)
            served.wait_for_selector(".app main")
            yield from _playing(wait_for_python(pocket), served, photo, scratch / "first visit")


def _playing(pocket: Page, served: Page, photo: Path, profile: Path) -> Iterator[Figure]:
    times, memory = [], []
    for _ in range(2 * PHOTOS):
        times.append((*waits(pocket, photo), *waits(served, photo)))
        memory.append(_tab_megabytes(profile))
    reading, tap, served_reading, served_tap = map(median, zip(*times, strict=True))
    yield Figure("Pocket: 12-megapixel photo to score on screen", reading, "ms")
    yield Figure(f"… against the server, {served_reading:.0f} ms", reading / served_reading, "×", 3)
    yield Figure("Pocket: a correction", tap, "ms")
    yield Figure(f"… against the server, {served_tap:.0f} ms", tap / served_tap, "×", 1.5)
    early, late = max(memory[:PHOTOS]), max(memory[PHOTOS:])
    yield Figure(f"Pocket: the tab's memory, highest in {PHOTOS} photos", early, "MB", 500)
    yield Figure(f"… and in {PHOTOS} more", late, "MB", 500)


def _download(folder: Path) -> float:
    names = json.loads((folder / "release.json").read_text())["files"]
    return sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in names) / 1e6


def _start(browser: BrowserContext, link: str) -> float:
    with browser.new_page() as page:
        page.goto(link)
        return float(page.evaluate("window.startedAt"))


def _tab_megabytes(profile: Path) -> float:
    """What its process holds alone, workers included."""
    renderers = [
        process
        for process in psutil.Process().children(recursive=True)
        if "--type=renderer" in (line := " ".join(process.cmdline())) and str(profile) in line
    ]
    return max(process.memory_full_info().uss for process in renderers) / 1e6
