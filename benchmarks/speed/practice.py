"""How long a player waits for the strongest opponent, and how much it slows other phones."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from threading import Event, Thread
from uuid import uuid4

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.measuring import Figure, milliseconds, post
from tests.harness import Server, Site, open_app, start_browser, wait_for_python

DEALS = 6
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
    const game = { length: "deal", role: "defender", strength: "strong", runs: "sheet" };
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


def _keep_tapping(server: Server, times: list[float], is_done: Event) -> None:
    while not is_done.wait(0.2):
        tap = {"message": {"id": uuid4().hex}, "fields": {"do": "go", "page": "matches"}}
        times.append(milliseconds(post, server, "taps", json.dumps({"taps": [tap]}).encode()))
