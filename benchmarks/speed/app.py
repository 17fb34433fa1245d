"""What a player waits for, in Chromium on loopback."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.measuring import Figure, milliseconds, phone_photo
from tests.harness import Server, first_load_bytes, open_app, start_browser
from vision import read_table

ROUNDS, AFTER_A_DOUBLE_TAP_MS = 15, 420
# Runs in the page, from the player's own event to the frame that shows the total. It asks for no
# frame before that, since drawing them would take processor time from what it measures.
STOPWATCH = """([event, total]) => {
    const { root } = window.serpentina;
    window.waited = new Promise((resolve) => root.addEventListener(event, ({ timeStamp }) => {
        new MutationObserver((_, observer) => {
            if (root.querySelector(".total")?.textContent !== total || root.dataset.busy) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        }).observe(root, { attributes: true, characterData: true, childList: true, subtree: true });
    }, { once: true, capture: true }));
}"""


def measure(scratch: Path) -> Iterator[Figure]:
    photo = phone_photo(scratch)
    with sync_playwright() as playwright, Server(scratch) as server:
        browser = start_browser(playwright)
        kilobytes = first_load_bytes(browser, server.play_link) / 1000
        yield Figure("App: first load, on the wire", kilobytes, "kB", 120)
        page = open_app(browser, server.play_link)
        rounds = [(*waits(page, photo), _reading(page, photo)) for _ in range(ROUNDS)]
        upload, correction, reading = map(median, zip(*rounds, strict=True))
        yield Figure("App: 12-megapixel photo to score on screen", upload, "ms", 1500)
        yield Figure(f"… against the warm reading, {reading:.0f} ms", upload / reading, "×", 3)
        yield Figure("App: a correction", correction, "ms", 300)
        follower = open_app(browser, server.play_link)
        delays = list(_delays(open_app(browser, server.play_link), follower))
        yield Figure(
            "App: until a second phone shows a deal, slowest of 7", max(delays), "ms", 2000
        )


def _reading(page: Page, photo: Path) -> float:
    """Once the browser has come to rest, and straight after another reading."""
    page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS)
    return [milliseconds(read_table, photo) for _ in range(2)][-1]


def waits(page: Page, photo: Path) -> tuple[float, float]:
    page.evaluate(STOPWATCH, ["change", "14"])
    page.set_input_files(".app input[name=camera]", photo)
    upload = page.evaluate("window.waited")
    page.tap(".board [data-card='8S']")
    page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS)
    page.evaluate(STOPWATCH, ["click", "12"])
    page.tap(".ranks [data-rank='9']")
    return upload, page.evaluate("window.waited")


def start_match(page: Page) -> None:
    page.tap("[data-dialog=new_match]")
    page.fill("[name=first]", "A")
    page.fill("[name=second]", "B")
    page.press("[name=second]", "Enter")


def _delays(page: Page, follower: Page) -> Iterator[float]:
    start_match(page)
    follower.tap(".offer")
    for number in range(2, 9):
        page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS + 70 * number)  # Out of step with the polling.
        page.tap("[data-dialog=enter]")
        page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS)
        page.tap("[data-dialog=points]")
        page.fill("[name=points]", "1")
        page.press("[name=points]", "Enter")
        shown = "text => serpentina.root.querySelector('.strip').textContent.includes(text)"
        yield milliseconds(partial(follower.wait_for_function, shown, arg=f"Deal {number} "))
