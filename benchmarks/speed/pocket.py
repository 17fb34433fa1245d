"""The pocket edition in Chromium, each figure beside its yardstick."""

import gzip
import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.speed.app import start_match, waits
from benchmarks.speed.measuring import Figure, phone_photo
from serpentina.pocket.building.dependencies import PYODIDE, Downloads
from serpentina.pocket.building.files import write_all
from tests.harness import (
    FAKE_CAMERA,
    OFFLINE_FLAGS,
    Server,
    Site,
    find_browser,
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
# Plays by itself, since Playwright has the tab keep a copy of all that it downloads.
BY_ITSELF = """<iframe src="%s/" width="360" height="640"></iframe><script type="module">
    const app = document.querySelector("iframe").contentWindow;
    const find = (selector) => app.serpentina?.root.querySelector(selector);
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const until = async (isSo) => { do await pause(50); while (!isSo()); };
    const shows = (total) => until(() =>
        find(".total")?.textContent === total && !app.serpentina.root.dataset.busy);
    const tap = async (selector) => {
        await until(() => find(selector));
        find(selector).dispatchEvent(new app.MouseEvent("click", { bubbles: true }));
        await pause(420);
    };
    const photo = await (await fetch("photo.jpg")).blob();
    await until(() => find("main"));
    for (;;) {
        const version = JSON.parse(find(".frame").dataset.version);
        app.serpentina.uploads.sendPhoto(photo, version);
        await shows("14");
        await tap(".board [data-card='8S']");
        await tap(".ranks [data-rank='9']");
        await shows("12");
        await fetch("corrected", { cache: "no-store" });
        await pause(100);
    }
</script>"""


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

        write_all(site.root, {"index.html": (BY_ITSELF % Site.PATH).encode(), "corrected": b""})
        shutil.copy(photo, site.root / "photo.jpg")
        memory = list(_memory(site, scratch / "by itself"))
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
        memory.append(_tab_megabytes(profile))
    reading, tap, served_reading, served_tap = map(median, zip(*times, strict=True))
    yield Figure("Pocket: 12-megapixel photo to score on screen", reading, "ms")
    ratio = reading / served_reading
    yield Figure(f"… against the server, {served_reading:.0f} ms", ratio, "×", 1.8)
    yield Figure("Pocket: a correction", tap, "ms")
    yield Figure(f"… against the server, {served_tap:.0f} ms", tap / served_tap, "×", 1.5)
    yield Figure("Pocket: the tab's memory with Playwright's records in it", max(memory), "MB", 500)


def _memory(site: Site, profile: Path) -> Iterator[float]:
    """After each photo and its correction, from the first visit on."""
    flags = ["--headless", "--no-first-run", f"--user-data-dir={profile}", *OFFLINE_FLAGS]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [str(find_browser()), *flags, f"{site.origin}/"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            for done in range(2 * PHOTOS):
                deadline = time.monotonic() + 120
                while site.asked.count("/corrected") <= done:
                    if time.monotonic() > deadline:
                        raise TimeoutError("The page has stopped playing.")
                    time.sleep(0.01)
                yield _tab_megabytes(profile)
        finally:
            browser.terminate()


def _download(folder: Path) -> float:
    names = json.loads((folder / "release.json").read_text())["files"]
    return sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in names) / 1e6


def _start(browser: BrowserContext, link: str, stopwatch: str = "") -> list[float]:
    with browser.new_page() as page:
        page.add_init_script(stopwatch)
        page.goto(link)
        return list(page.evaluate("window.opened"))


def _tab_megabytes(profile: Path) -> float:
    """What its process holds alone, workers included."""
    renderers = [
        process
        for process in psutil.Process().children(recursive=True)
        if "--type=renderer" in (line := " ".join(process.cmdline())) and str(profile) in line
    ]
    return max(process.memory_full_info().uss for process in renderers) / 1e6
