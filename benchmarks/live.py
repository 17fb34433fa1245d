"""The live camera in Chromium, through its fake camera: `python -m benchmarks.live [PART...]`."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from enum import StrEnum
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import cv2
import numpy as np
import psutil
import typer
from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks import rendered_films, unattended
from benchmarks.speed.app import waits
from benchmarks.speed.measuring import Figure, phone_photo, report
from models.training.render.story import Mishap
from tests.films import shifted
from tests.harness import Server, Site, camera_flags, open_app, start_with_camera, wait_for_python
from tests.pictures import example, without
from vision.geometry import Pixels

SIZE, ROUNDS, SECONDS = (1920, 1080), 9, 20
MATCH = [one for one in Mishap if one not in (Mishap.LATE_START, Mishap.GAP)] + [Mishap.NONE]
# From the camera's first frame to the one that shows the total.
UNTIL_THE_SCORE = """() => {
    const { root } = window.serpentina;
    window.waited = new Promise((resolve) => root.addEventListener("loadeddata", () => {
        const began = performance.now();
        const check = () => root.querySelector(".total") && !root.dataset.camera
            ? resolve(performance.now() - began) : requestAnimationFrame(check);
        check();
    }, { once: true, capture: true }));
}"""
# How often the outlines change, and the longest that the video stands still.
FOLLOW = """async (seconds) => {
    const { root } = window.serpentina, video = root.querySelector("video");
    let updates = 0, longest = 0, last = 0;
    const changes = { attributes: true, childList: true, subtree: true };
    new MutationObserver(() => updates++).observe(root.querySelector(".seen"), changes);
    const shown = (now) => {
        [longest, last] = [Math.max(longest, last && now - last), now];
        video.requestVideoFrameCallback(shown);
    };
    video.requestVideoFrameCallback(shown);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    return [updates / seconds, longest];
}"""
FRAMES_SHOWN = "serpentina.root.querySelector('video').getVideoPlaybackQuality().totalVideoFrames"
# It measures only while frames are being read, so a camera that has stopped ends in an error.
WATCHING = """
    await tap("[data-dialog=new_match]");
    await until(() => find("[name=first]"));
    find("[name=first]").value = "A";
    find("[name=second]").value = "B";
    find("[name=second]").form.requestSubmit();
    const state = app.serpentina.root.dataset;
    await until(() => find(".strip") && state.access === "ready");
    await tap("[data-local=watch]");
    for (;;) {
        await pause(5000);
        await until(() => state.camera === "propped" && !state.cameraTrouble);
        await measure();
    }"""

Edition = Server | Site


class Part(StrEnum):
    VIEWFINDER = "viewfinder"
    MATCH = "match"
    MEMORY = "memory"


@contextmanager
def app_over(playwright: Playwright, edition: Edition, film: Path) -> Iterator[Page]:
    with start_with_camera(playwright, film) as browser:
        page = open_app(browser, edition.play_link)
        if isinstance(edition, Site):
            wait_for_python(page)
        page.wait_for_selector("[data-local=watch]")
        yield page


def watch_a_match(page: Page) -> None:
    page.tap("[data-dialog=new_match]")
    page.fill("[name=first]", "A")
    page.fill("[name=second]", "B")
    page.press("[name=second]", "Enter")
    page.wait_for_selector(".strip")
    page.dispatch_event("[data-local=watch]", "click")


def points_on(page: Page) -> list[int]:
    return list(map(int, page.locator(".deals .played").all_text_contents()))


def write_film(frames: Iterable[Pixels], path: Path, fps: int) -> Path:
    in_bgr = (cv2.cvtColor(frame, cv2.COLOR_RGB2BGR) for frame in frames)
    rendered_films.WRITERS[path.suffix](in_bgr, path, SIZE, fps)
    return path


def _held(picture: Pixels, reach: float, path: Path) -> Path:
    """In a hand that goes round a circle of that radius once in four seconds."""
    wide = cv2.resize(picture, (SIZE[0], SIZE[0] * picture.shape[0] // picture.shape[1]))
    places = reach * np.exp(2j * np.pi * np.arange(120) / 120)
    frames = (shifted(wide, at.real, at.imag)[: SIZE[1]] for at in places)
    return write_film(frames, path, 30)


def _viewfinder(playwright: Playwright, edition: Edition, scratch: Path) -> Iterator[Figure]:
    steady = _held(np.asarray(example()), 4, scratch / "steady.mjpeg")
    photo, rounds = phone_photo(scratch), []
    with app_over(playwright, edition, steady) as page:
        for _ in range(ROUNDS):
            page.wait_for_timeout(1000)  # The page ignores a quicker tap where the keys were.
            page.evaluate(UNTIL_THE_SCORE)
            page.tap(".shutter")
            page.wait_for_selector(".total")
            rounds.append((page.evaluate("window.waited"), _photo_time(page, photo)))
    live, taken = map(median, zip(*rounds, strict=True))
    yield Figure("From a steady table to the score", live, "ms")
    yield Figure(f"… against a photo, {taken:.0f} ms", live / taken, "×", 2)
    moving = _held(np.asarray(without(11)), 100, scratch / "moving.mjpeg")
    with app_over(playwright, edition, moving) as page:
        page.tap(".shutter")
        page.wait_for_selector(".seen polygon")
        updates, stall = page.evaluate(FOLLOW, SECONDS)
    yield Figure("Between updates of the outlines, in a moving hand", 1000 / updates, "ms", 200)
    yield Figure("The video's longest standstill meanwhile", stall, "ms", 100)


def _photo_time(page: Page, photo: Path) -> float:
    page.dispatch_event("[data-do=discard]", "click")
    page.wait_for_selector(".shutter")
    taken, _ = waits(page, photo)
    page.dispatch_event("[data-do=discard]", "click")
    return taken


def _match_film(scratch: Path) -> tuple[Path, list[int], float]:
    """Also the deals' totals, and the second from which the last table lies still."""
    footage = rendered_films.film("live", MATCH, SIZE, elevation=40, bearing=80)
    last = footage.story.deals[-1].cleared_at - 0.5
    if not (film := scratch / "match.mjpeg").exists():
        times = np.arange(0, last + SECONDS, 0.1).clip(max=last)
        write_film(map(footage.frame, times.tolist()), film, 10)
        write_film([footage.frame(last)], scratch / "still.mjpeg", 30)
    return film, [one["total"] for one in rendered_films.labels(footage.story)], last


def _match(playwright: Playwright, edition: Edition, scratch: Path) -> Iterator[Figure]:
    film, totals, last = _match_film(scratch)
    with app_over(playwright, edition, film) as page:
        watch_a_match(page)
        began, used = time.monotonic(), _processor_seconds(edition)
        # By the film's own clock, since a fake camera falls behind on a busy machine.
        while page.evaluate(FRAMES_SHOWN) < last * rendered_films.MJPEG_FPS:
            page.wait_for_timeout(5000)
        busy = 100 * (_processor_seconds(edition) - used) / (time.monotonic() - began)
        recorded = points_on(page)
        right = sum(one.size for one in SequenceMatcher(a=totals, b=recorded).get_matching_blocks())
        yield Figure(f"Deals of {len(totals)} recorded wrongly", len(recorded) - right, "", 0)
        yield Figure("… and not recorded without a tap", len(totals) - len(recorded), "", 0)
    with app_over(playwright, edition, scratch / "still.mjpeg") as page:
        still, video = _on_a_still_table(page, edition)
    yield Figure("Processor time with the camera on, but no frame read", video, "%")
    yield Figure("… more in a match", busy - video, "%")
    yield Figure("… more on a still table", still - video, "%")
    yield Figure("… still against busy", (still - video) / (busy - video), "×", 0.1)


def _memory(_: Playwright, edition: Edition, scratch: Path, minutes: float) -> Iterator[Figure]:
    if not isinstance(edition, Site):
        return
    flags = camera_flags(_match_film(scratch)[0])
    with unattended.memory(edition, WATCHING, scratch / "by itself", *flags) as readings:
        end = time.monotonic() + 60 * minutes
        memory = list(takewhile(lambda _: time.monotonic() < end, readings))
    for name, part in zip(("first", "middle", "last"), np.array_split(memory, 3), strict=True):
        yield Figure(f"The tab's memory, highest in the {name} third", max(part), "MB", 500)


def _on_a_still_table(page: Page, edition: Edition) -> tuple[float, float]:
    """The processor's share while it is watched, and with the video alone."""
    watch_a_match(page)
    page.wait_for_selector(".followed [data-card]")
    page.wait_for_timeout(5000)
    watched = _processor_share(page, edition)
    page.evaluate("void (serpentina.outbox.host.see = () => new Promise(() => {}))")
    return watched, _processor_share(page, edition)


def _tabs() -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * ("--type=renderer" in " ".join(process.cmdline()))
    return found


def _processor_seconds(edition: Edition) -> float:
    """Used so far by the tab and the server."""
    processes = _tabs()
    if isinstance(edition, Server):
        processes.append(psutil.Process(edition.process.pid))
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _processor_share(page: Page, edition: Edition) -> float:
    """Of one core."""
    before = _processor_seconds(edition)
    page.wait_for_timeout(1000 * SECONDS)
    return 100 * (_processor_seconds(edition) - before) / SECONDS


def main(
    parts: Annotated[list[Part] | None, typer.Argument()] = None,
    minutes: Annotated[float, typer.Option(min=1, help="How long `memory` watches.")] = 60,
    pocket_only: bool = False,
) -> None:
    measures: dict[Part, Callable[..., Iterator[Figure]]] = {
        Part.VIEWFINDER: _viewfinder,
        Part.MATCH: _match,
        Part.MEMORY: partial(_memory, minutes=minutes),
    }

    def figures(playwright: Playwright, scratch: Path) -> Iterator[Figure]:
        editions: dict[str, Edition] = {
            "Server": Server(scratch),
            "Pocket": Site.built(scratch / "www"),
        }
        for name, edition in list(editions.items())[pocket_only:]:
            with edition:
                for part in parts or Part:
                    for figure in measures[part](playwright, edition, scratch):
                        yield figure._replace(name=f"{name}: {figure.name}")

    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        report(figures(playwright, Path(scratch)))


if __name__ == "__main__":
    typer.run(main)
