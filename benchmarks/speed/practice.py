"""How long a player waits for the strongest opponent and for a puzzle, and what others notice."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from threading import Event, Thread
from uuid import uuid4

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.measuring import Figure, milliseconds, post
from scoring.puzzles import Grade
from tests.harness import Server, Site, open_app, start_browser, wait_for_python

DEALS, PUZZLES = 6, 30
# As Defender, with the first legal card each time. Gives the waits for the split and for each card.
ONE_DEAL = """async () => {
    const { root, outbox } = serpentina, count = (what) => root.querySelectorAll(what).length;
    const until = async (isSo) => { while (!isSo()) await new Promise(requestAnimationFrame); };
    const played = () => count(".board .card:not([data-card=''])");
    const waited = async (isSo) => {
        await until(() => !outbox.waiting.length);
        const start = performance.now();
        await until(isSo);
        return performance.now() - start;
    };
    const game = { length: "deal", role: "defender", strength: "strong" };
    outbox.send({ do: "practise", ...game }, {});
    const waits = [await waited(() => count(".hand .card") === 6)];
    while (played() < 12) {
        const [before, card] = [played(), root.querySelector("button.playable")];
        card?.click();
        const wait = await waited(() => played() > before);
        if (!card) waits.push(wait);
    }
    return waits;
}"""

ONE_PUZZLE = """async (grade) => {
    const { root, outbox } = serpentina, shown = root.querySelector("main");
    const start = performance.now();
    outbox.send({ do: "new_puzzle", grade }, {});
    while (shown.isConnected) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def measure(scratch: Path) -> Iterator[Figure]:
    with sync_playwright() as playwright, Server(scratch) as server:
        browser = start_browser(playwright)
        page = open_app(browser, server.link)
        yield from _waits("Practice", page)
        taps, is_done = list[float](), Event()
        other_phone = Thread(target=_keep_tapping, args=(server, taps, is_done))
        other_phone.start()
        for _ in range(DEALS):
            page.evaluate(ONE_DEAL)
        is_done.set()
        other_phone.join()
        yield Figure("… another phone's slowest tap meanwhile", max(taps), "ms", 300)
        page.close()
        with Site.built(scratch / "www") as site:
            yield from _waits("Pocket practice", wait_for_python(open_app(browser, site.link)))


def _waits(edition: str, page: Page) -> Iterator[Figure]:
    deals = [page.evaluate(ONE_DEAL) for _ in range(DEALS)]
    moves = [wait for deal in deals for wait in deal[1:]]
    yield Figure(f"{edition}: the app's split", median(deal[0] for deal in deals), "ms", 3000)
    yield Figure("… its first card", median(deal[1] for deal in deals), "ms")
    yield Figure("… any of its cards", median(moves), "ms", 1000)
    puzzles = [page.evaluate(ONE_PUZZLE, grade) for grade in Grade for _ in range(PUZZLES)]
    yield Figure("… a new puzzle", median(puzzles), "ms")
    yield Figure(f"… the slowest of {len(puzzles)}", max(puzzles), "ms", 1000)


def _keep_tapping(server: Server, times: list[float], is_done: Event) -> None:
    while not is_done.wait(0.2):
        tap = {"message": {"id": uuid4().hex}, "fields": {"do": "go", "page": "matches"}}
        times.append(milliseconds(post, server, "taps", json.dumps({"taps": [tap]}).encode()))
