"""Older browsers, the keyboard, screen readers, and phones that are narrow or held sideways."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.harness import LAPTOP, PHONE, ROOT, Site, first_load_bytes, open_app
from tests.pictures import blurred, saved, without
from tests.tables import REVOKED

LINES_OF_TEXT = """(element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getClientRects().length;
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
MAC_SAFARI = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.4 Safari/605.1.15"
IPAD_WITH_A_TRACKPAD = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
# What Safari 16.4, Chrome 112 or Firefox 112 lacks.
OLDER_BROWSER = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
for (const [owner, names] of [
    [window, "Iterator Float16Array requestIdleCallback scheduler"],
    [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"],
    [Array.prototype, "toSorted toReversed toSpliced with"], [URL, "canParse parse"],
    [String.prototype, "isWellFormed toWellFormed"], [AbortSignal, "any"], [RegExp, "escape"],
    [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
    [Element.prototype, "checkVisibility ariaPressed"], [HTMLElement.prototype, "showPopover"],
    [RegExp.prototype, "unicodeSets"], [Map.prototype, "getOrInsert getOrInsertComputed"],
]) for (const name of names.split(" ")) delete owner[name];
"""


def test_a_browser_of_early_2023_plays_a_deal_without_websockets(join):
    ana = join(prelude=f"{OLDER_BROWSER} delete window.WebSocket")
    ana.start_match()
    ana.photograph()
    ana.tap(ana[".combinations .line"].first)
    expect(ana[".board .lit"]).to_have_count(2)
    ana.tap("Record 14 for Ana")
    ana.sees_totals(14, 0)


@pytest.mark.parametrize(
    ("prelude", "device"),
    [
        ("", PHONE),
        ("", LAPTOP | {"user_agent": MAC_SAFARI, "has_touch": True}),
        (IPAD_WITH_A_TRACKPAD, LAPTOP | {"user_agent": MAC_SAFARI}),
        (OLDER_BROWSER, LAPTOP),
    ],
    ids=["phone", "iPad", "iPad with a trackpad", "older laptop"],
)
def test_an_old_link_and_its_cookies_lead_to_the_plain_page(browser, server, prelude, device):
    ana = Player(open_app(browser, server.link, prelude, **device))
    ana.has_touch = device.get("has_touch", False)
    with ana.page.context:
        ana.start_match()
        ana.page.goto(server.origin)
        ana.sees_totals(0, 0)
        assert ana.page.url == f"{server.origin}/"


def test_the_plain_page_is_small(browser, server):
    assert 10_000 < first_load_bytes(browser, server.play_link) <= 120_000


def test_the_styles_need_nothing_newer():
    styles = "".join(file.read_text() for file in (ROOT / "serpentina").rglob("*.css"))
    assert ".board" in styles
    assert not any(newer in styles for newer in (":has(", "color-mix(", "light-dark(", "& "))


@pytest.mark.parametrize(
    ("prelude", "device"),
    [("delete HTMLElement.prototype.inert", {}), ("", {"user_agent": "Chrome/111.0"})],
)
def test_an_older_browser_gets_a_sentence(browser, edition, prelude, device):
    with browser.new_context(**PHONE | device, locale="hr") as context:
        context.add_init_script(prelude)
        page = context.new_page()
        page.goto(edition.link)
        expect(page.get_by_text("Ovaj pregledač je prestar")).to_be_visible()


def test_a_deal_by_keyboard_alone(join, server):
    ana = join(**LAPTOP)
    ana.start_match()
    ana.photograph()
    ana.cell(1).focus()
    ana.page.keyboard.type("qh\n")
    expect(ana.cell(1)).to_have_attribute("data-card", "QH")
    expect(ana.cell(1)).to_be_focused()
    ana.press("Enter", "Escape")  # One Enter too many opens the card again, and records nothing.
    ana.sees_totals(0, 0)
    for element in (ana.cell(0), ana[".record"]):
        element.focus()
        expect(element).to_have_css("outline-style", "solid")
        expect(element).to_have_css("outline-color", "rgb(17, 17, 17)")
    ana.press("Enter")
    expect(ana.focused).to_contain_text("Photograph the table")
    ana.button("Without the camera").focus()
    ana.press("Enter", "Escape")
    expect(ana.focused).to_have_text("Without the camera")


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_cards_are_typed_straight_into_the_board(join, server, gap):
    ana, cards = join(**LAPTOP), "9h 2s 7d kc 4h 6s 3d qc 8h as jd 5c".split()
    ana.start_match()
    ana.enter_by_hand()
    ana.page.keyboard.type(gap.join(cards) + "\n")
    expect(ana[".record"]).to_be_visible()
    assert ana.cards == list(map(str.upper, cards))
    ana.press("Enter", "Tab", "Tab")
    expect(ana[".record"]).to_be_focused()


def test_a_table_can_be_pasted(join, server):
    ana = join(**LAPTOP)
    ana.page.evaluate(PASTE, "5 J 2 8 8 8\n5 2 4 3 5 K")
    expect(ana[".total"]).to_have_text("14")
    ana.tap(ana.cell(1))
    ana.page.evaluate(PASTE, "dama tref")
    expect(ana.cell(1)).to_have_attribute("data-card", "QC")


@pytest.mark.slow
def test_sideways_the_board_the_total_and_the_suits_are_in_view(join):
    ana = join(**PHONE | {"viewport": {"width": 740, "height": 340}})
    ana.start_match()
    ana.photograph()
    for part in (".board", ".total", ".record"):
        expect(ana[part]).to_be_in_viewport(ratio=1)
    ana.tap(ana.cell(3))
    for part in (".board", ".total", ".ranks", ".suits"):
        expect(ana[part]).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_sideways_the_answers_to_a_doubt_are_unbroken_and_in_view(join, server):
    ana = join(**PHONE | {"viewport": {"width": 740, "height": 340}})
    ana.send(saved(blurred(3, 10)))  # An eight that could be a nine or a ten.
    expect(ana[".question button"]).to_have_count(2)
    for button in ana[".question button"].all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.evaluate(LINES_OF_TEXT) == 1


@pytest.mark.slow
def test_axe_finds_nothing_serious_and_every_screen_fits_320_pixels(join, edition):
    scheme = "dark" if isinstance(edition, Site) else "light"  # They have the same screens.
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core needs `npm ci`")
    narrow = PHONE | {"viewport": {"width": 320, "height": 568}, "color_scheme": scheme}
    narrow["reduced_motion"] = "reduce"  # Or a line would be judged while it fades in.
    ana, findings = join(prelude=AXE.read_text(encoding="utf-8"), **narrow), []

    def audit(*taps):
        for tap in taps or [None]:
            if tap:
                ana.tap(tap)
            assert ana.fits_the_screen()
            found = ana.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            serious = [one for one in found if one["impact"] in ("serious", "critical")]
            findings.extend((tap, one["id"], one["nodes"][0]["html"]) for one in serious)

    audit(None, "Without the camera", "Enter the cards")
    ana[".typing"].fill(REVOKED)
    ana.press("Enter")
    audit(None, "Review", "Start a match with it", "Cancel")
    ana.start_match()
    audit()
    ana.photograph(saved(without(8)))
    audit(None, "Fill in the missing cards")
    ana.pick("4")
    audit("Record 14", "Score", "Undo the last", "Cancel", "End the match", "End it", "Share the")
    audit("Close", "Review the match", ana.cell(0), ana[".replays button"].first, "Try again")
    audit("Learn", "More puzzles", "Puzzle of the day", "Show the solution", "Matches", "Settings")
    audit(ana["[data-page=phone]"], "Matches", "Bin", "Matches", ana[".standings button"].first)
    audit("Merge with", "Cancel", ana[".duel"].first, "Learn", "Learn the game", "Next")
    audit(ana["nav [data-page=rules]"], "Play against the app", ana[".dialog .primary"])
    assert not findings, "\n".join(map(str, findings))
