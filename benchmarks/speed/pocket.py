"""The pocket edition in Chromium, each figure beside its yardstick."""

import gzip
import json
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks import unattended
from benchmarks.speed.app import start_match, waits
from benchmarks.speed.measuring import Figure, phone_photo
from serpentina.pocket.building.dependencies import PYODIDE, Downloads
from serpentina.pocket.building.files import write_all
from tests.harness import (
    FAKE_CAMERA,
    Server,
    Site,
    open_profile,
    wait_for_python,
)

STARTS, PHOTOS = 5, 20
# Pyodide as it comes, in a worker, until it can run Python.
BARE = {
    "index.html": b"""<script>window.opened = new Promise((resolve) => {
        new Worker("worker.js", { type: "module" }).onmessage = () => resolve([performance.now()]);
    })</script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
# From the start of loading: the saved screen, and the camera's first frame if it is opened at once.
OPENING = """window.opened = (async () => {
    const until = async (isSo) => {
        while (!isSo(window.serpentina?.root)) await new Promise(requestAnimationFrame);
        return performance.now();
    };
    const shown = await until((root) => root?.querySelector(".scoreboard"));
    await until((root) => root.dataset.access === "ready");
    serpentina.root.querySelector(".shutter").click();
    const running = await until((root) => root.querySelector(".camera video").videoWidth);
    await pocket.engine.startNetworks();
    return [shown, running, performance.now()];
})()"""
CORRECTING_PHOTOS = """
    const shows = (total) => until(() =>
        find(".total")?.textContent === total && !app.serpentina.root.dataset.busy);
    const photo = await (await fetch("photo.jpg")).blob();
    for (;;) {
        const version = JSON.parse(find(".frame").dataset.version);
        app.serpentina.uploads.sendPhoto(photo, version);
        await shows("14");
        await tap(".board [data-card='8S']");
        await tap(".ranks [data-rank='9']");
        await shows("12");
        await measure();
        await pause(100);
    }"""


def measure(scratch: Path) -> Iterator[Figure]:
    photo = phone_photo(scratch)
    with Site.built(scratch / "www") as site, sync_playwright() as playwright:
        yield Figure("Pocket: first download, with gzip", _download(site.folder), "MB", 16)
        pyodide = Downloads().files(PYODIDE, lambda name: name.startswith("py"))
        write_all(site.root / "bare", pyodide | BARE)
        with open_profile(playwright, scratch / "profile", *FAKE_CAMERA) as browser:
            yield from _opening(browser, site)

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

        shutil.copy(photo, site.root / "photo.jpg")
        with unattended.memory(site, CORRECTING_PHOTOS, scratch / "by itself") as readings:
            memory = list(islice(readings, 2 * PHOTOS))
        early, late = max(memory[:PHOTOS]), max(memory[PHOTOS:])
        yield Figure(f"Pocket: the tab's memory, highest in {PHOTOS} photos", early, "MB", 350)
        yield Figure(f"… and in {PHOTOS} more", late, "MB", 350)


def _opening(browser: BrowserContext, site: Site) -> Iterator[Figure]:
    with browser.new_page() as page:
        page.goto(site.link)
        start_match(wait_for_python(page))
        page.wait_for_selector(".scoreboard")
    rounds = [
        (*_start(browser, site.link, OPENING), *_start(browser, f"{site.origin}/bare/"))
        for _ in range(STARTS)
    ]
    shown, running, ready, bare = map(median, zip(*rounds, strict=True))
    yield Figure("Pocket: opening, until the scoreboard shows", shown, "ms", 500)
    yield Figure("… until the camera runs", running, "ms", 1000)
    yield Figure("… until cards can be read, with the camera running", ready, "ms")
    yield Figure(f"… against a bare Pyodide start, {bare:.0f} ms", ready / bare, "×", 2)


def _playing(pocket: Page, served: Page, photo: Path, profile: Path) -> Iterator[Figure]:
    times, memory = [], []
    for _ in range(PHOTOS):
        times.append((*waits(pocket, photo), *waits(served, photo)))
        memory.append(unattended.tab_megabytes(profile))
    reading, tap, served_reading, served_tap = map(median, zip(*times, strict=True))
    yield Figure("Pocket: 12-megapixel photo to score on screen", reading, "ms")
    ratio = reading / served_reading
    yield Figure(f"… against the server, {served_reading:.0f} ms", ratio, "×", 1.8)
    yield Figure("Pocket: a correction", tap, "ms")
    yield Figure(f"… against the server, {served_tap:.0f} ms", tap / served_tap, "×", 1.5)
    yield Figure("Pocket: the tab's memory with Playwright's records in it", max(memory), "MB", 500)


def _download(folder: Path) -> float:
    names = json.loads((folder / "release.json").read_text())["files"]
    return sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in names) / 1e6


def _start(browser: BrowserContext, link: str, stopwatch: str = "") -> list[float]:
    with browser.new_page() as page:
        page.add_init_script(stopwatch)
        page.goto(link)
        return list(page.evaluate("window.opened"))
