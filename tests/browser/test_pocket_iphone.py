"""The pocket edition in Chromium, with what is known of iPhones and iPads mocked."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player, started
from tests.harness import open_app

pytestmark = pytest.mark.slow

# iOS before 18 refuses a large shared memory. iOS 18 crashes in modules with garbage-collected
# types, of which Pyodide has two small ones. An iPad claims to be a Mac.
IN_AN_IPAD_S_WORKERS = """if (self.WorkerGlobalScope) {
    Object.defineProperty(navigator, "platform", { value: "MacIntel" });
    const { Memory, compile, Module } = WebAssembly;
    WebAssembly.Memory = new Proxy(Memory, { construct(_, [limits]) {
        if (limits.shared && limits.maximum > %d) throw new RangeError("Out of memory");
        return new Memory(limits);
    } });
    const check = (bytes) => {
        const text = new TextDecoder().decode(bytes.slice(0, 1000));
        if (/Jsv_GetError|trampoline_call/.test(text) && text.length < 900) self.crashed = true;
        return bytes;
    };
    WebAssembly.compile = (bytes) => compile(check(bytes));
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(check(bytes)) });
}
"""
PAGES_IN_1_GB = 16384
IPAD = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"
IN_SAFARI = "navigator.standalone = false; navigator.storage.persist = () => window.asked = 1"
# The sheet opens only just after a tap. `answer` is what the player does with it.
ON_THE_HOME_SCREEN = """
navigator.standalone = true;
Object.defineProperty(navigator.userActivation, "isActive", { get: () => !window.isLate });
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
    if (window.isLate) throw new DOMException("", "NotAllowedError");
    window.shared = files[0];
    if (window.answer === "cancel") throw new DOMException("", "AbortError");
};
HTMLAnchorElement.prototype.click = () => {};
"""


def limit_memory(site, pages):
    path = "pocket/static/calls.js"
    site.rebuild(path, (IN_AN_IPAD_S_WORKERS % pages).encode() + (site.folder / path).read_bytes())


def test_matches_move_from_safari_to_the_home_screen_and_a_backup_counts_once_shared(
    browser, own_site
):
    limit_memory(own_site, PAGES_IN_1_GB)
    ana = started(Player(open_app(browser, own_site.link, IPAD + IN_SAFARI)))
    with ana.page.context:
        assert not any(worker.evaluate("self.crashed") for worker in ana.page.workers)
        ana.start_match()
        expect(ana.note("home_screen")).to_contain_text("Add to Home Screen")
        assert ana.page.evaluate("window.asked")
        ana.photograph()
        for button in ("Record 14 for Ana", "Score sheet", "End the match", "End it"):
            ana.tap(button)
        with ana.page.expect_download() as download:
            ana.note("home_screen").get_by_role("button", name="Back up now").tap()
        backup = {"name": "backup", "mimeType": "", "buffer": download.value.path().read_bytes()}

    ana = Player(open_app(browser, own_site.link, IPAD + ON_THE_HOME_SCREEN))
    with ana.page.context:
        expect(ana.note("own_copy")).to_be_visible()
        with ana.page.expect_file_chooser(timeout=60_000) as choosing:
            ana.note("own_matches").get_by_role("button", name="Open a backup").tap(timeout=60_000)
        choosing.value.set_files(backup)
        ana.sees("1 match restored: Ana – Boris (14 : 0)")
        expect(ana.note("own_matches")).to_be_hidden()
        ana.page.evaluate("window.answer = 'cancel'")
        ana.tap(ana[".reminder a"])
        ana.page.wait_for_function("window.shared?.name.endsWith('.backup')")
        ana.page.evaluate("serpentina.outbox.refresh()")
        ana.page.evaluate("window.answer = 'save'; window.isLate = true")
        ana.tap(ana[".reminder a"])
        expect(ana.button("Save or send it")).to_be_visible()
        ana.page.evaluate("window.isLate = false")
        ana.tap("Save or send it")
        expect(ana[".reminder"]).to_have_count(0)
        expect(ana.note("is_saved")).to_be_hidden()


def test_a_match_is_kept_although_the_networks_never_start(browser, own_site):
    limit_memory(own_site, 100)
    ana = Player(open_app(browser, own_site.link))
    with ana.page.context:
        expect(ana.note("no_networks")).to_contain_text("Out of memory")
        ana.start_match()
        ana.close_notes()
        ana.send()
        ana.sees("Enter the cards by hand")
        ana.enter_points(5)
        ana.sees_totals(5, 0)
        # This is no iPad, so Pyodide uses those modules, and the mock sees it.
        assert any(worker.evaluate("self.crashed") for worker in ana.page.workers)
