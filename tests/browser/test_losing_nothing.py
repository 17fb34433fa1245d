"""Refreshes, restarts, dropped connections and second phones."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.players import SHARE_SHEET, Player
from tests.harness import open_app, wait_for_python
from tests.pictures import EXAMPLE_PHOTO, example, saved
from tests.serpentina.storage.test_versions import SAMPLES
from tests.tables import EXAMPLE_CARDS

BAD_LINK = """(link) => {
    const send = fetch, pause = () => new Promise((resolve) => setTimeout(resolve, 250));
    window.link = link;
    window.fetch = async (...given) => {
        if (window.link === "down") throw new TypeError();
        await pause();
        const answer = await send(...given);
        if (window.link === "losing answers") throw new TypeError();
        return answer;
    };
}"""
FIRST_UPLOAD_STALLS = """() => {
    const { send, abort } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function (body) {
        if (window.sent) send.call(this, body);
        else this.abort = () => this.onloadend();
        window.sent = body;
    };
}"""
HOLD_THE_PICKED_FILE = """() => serpentina.root.addEventListener("change", (event) => {
    const input = event.target;
    event.stopPropagation();
    window.handOver = () => input.dispatchEvent(new Event("change", { bubbles: true }));
}, { capture: true, once: true })"""
# The second click comes when the next screen is there, and is dated as a quick finger's would be.
DOUBLE_TAP = """async (button) => {
    const { x, y, width, height } = button.getBoundingClientRect(), root = button.getRootNode();
    const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, detail: 1 };
    const [first, second] = [new MouseEvent("click", at), new MouseEvent("click", at)];
    button.dispatchEvent(first);
    while (button.isConnected) await new Promise(requestAnimationFrame);
    const next = root.elementFromPoint(at.clientX, at.clientY);
    next.dispatchEvent(second);
    return next.closest("[data-do]").dataset.do;
}"""
LATE_TAP_ON_RECORD = """async (key) => {
    const root = key.getRootNode();
    const [first, second] = [0, 1].map(() => new MouseEvent("click", { bubbles: true, detail: 1 }));
    key.dispatchEvent(first);
    while (!root.querySelector(".record")) await new Promise(requestAnimationFrame);
    Object.defineProperty(second, "timeStamp", { value: first.timeStamp + 700 });
    root.querySelector(".record").dispatchEvent(second);
}"""


def test_a_half_corrected_deal_survives_a_refresh_and_a_restart(ana, server):
    ana.start_match()
    ana.enter_points(5)
    ana.photograph()
    ana.tap(ana.cell(3))
    ana.pick("9", "S")
    ana.tap(ana.cell(4))

    ana.page.reload()
    expect(ana[".editor"]).to_contain_text("Row 1, card 5")
    server.kill()
    server.start()
    ana.pick("9", "D")  # On the page that was open all along.
    ana.page.reload()
    ana.tap("Record 12 for Boris")
    ana.sees_totals(5, 12)


def test_a_tap_made_during_an_outage_arrives_later(ana, server):
    ana.start_match()
    ana.photograph()
    server.kill()
    expect(ana[".when-offline"]).to_be_visible()
    ana[".record"].tap()
    expect(ana[""]).to_have_attribute("aria-busy", "true")
    server.start()
    ana.sees_totals(14, 0)
    expect(ana[".delivery-error"]).to_be_hidden()


def test_taps_wait_through_a_new_key(ana, server):
    ana.start_match()
    ana.photograph()
    server.kill()
    ana[".record"].tap()
    server.environment["SERPENTINA_KEY"] = "another key for the tests"
    server.start()
    expect(ana[".when-locked-out"]).to_be_visible()
    ana.page.goto(server.link)
    ana.sees_totals(14, 0)


@pytest.mark.parametrize("link", ["slow", "down", "losing answers"])
def test_twelve_cards_tapped_ahead_of_the_screen_all_count(ana, link, server):
    ana.enter_by_hand()
    ana.page.evaluate(BAD_LINK, link)
    ranks = [card[:-1] for card in EXAMPLE_CARDS]
    for rank in ranks:
        ana.key(rank).tap()
    if link == "down":
        expect(ana[".typed-ahead"]).to_contain_text("5 J 2 8 8 8")
    ana.page.evaluate("window.link = 'good'")
    expect(ana[".total"]).to_have_text("14")
    assert ana.cards == ranks


@pytest.mark.parametrize("what", ["tap", "photo"])
def test_what_cannot_be_stored_stays_in_the_page_with_the_reason(ana, server, what):
    ana.start_match()
    if what == "tap":
        ana.photograph()
    with closing(sqlite3.connect(server.folder / "serpentina.sqlite")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        ana[".record"].tap() if what == "tap" else ana.send()
        expect(ana[".reason:visible"]).to_contain_text("Another program is holding the database")
    expect(ana[".sum" if what == "tap" else ".total"].first).to_have_text("14")


def test_a_photo_can_be_dropped_while_it_stalls_and_stays_dropped(ana, server):
    ana.page.route("**/api/photo", lambda _: None)
    with ana.page.expect_request("**/api/photo") as stalled:
        ana.send()
    ana.tap("Drop this photo")
    late = {"X-Message": stalled.value.headers["x-message"]}
    photo = EXAMPLE_PHOTO.read_bytes()
    assert ana.page.request.post(f"{server.origin}/api/photo", headers=late, data=photo).ok
    ana.page.unroute_all(behavior="ignoreErrors")
    ana.page.reload()
    ana.tap("Learn")
    ana.tap(ana["nav [data-page=play]"])
    expect(ana[".shutter"]).to_be_visible()


def test_a_file_that_cannot_be_read_says_so_and_can_be_picked_again(ana, tmp_path):
    # A file that is gone looks empty too. After this one, the host is awake and quick to say so.
    ana.send(b"")
    expect(ana["main"]).to_contain_text("The file is empty.")
    ana.tap("Close")
    (gone := tmp_path / "photo.jpg").write_bytes(EXAMPLE_PHOTO.read_bytes())
    ana.page.evaluate(HOLD_THE_PICKED_FILE)
    ana.send(gone)
    gone.unlink()
    ana.page.evaluate("handOver()")
    expect(ana[".when-unreadable"]).to_be_visible()
    ana.pause()
    ana.send(button="[data-local=pickAgain]")
    expect(ana[".total"]).to_have_text("14")


def test_a_photo_that_did_not_get_through_is_kept_and_sent_again(ana, server):
    ana.page.route("**/api/photo", lambda route: route.abort())
    ana.send()
    expect(ana["p.when-waiting"]).to_be_visible()
    ana.page.reload()
    expect(ana["p.when-waiting"]).to_be_visible()
    ana.page.unroute("**/api/photo")
    expect(ana[".total"]).to_have_text("14")


def test_on_a_slow_link_a_large_photo_gives_way_to_a_smaller_copy(ana, server):
    ana.page.evaluate(FIRST_UPLOAD_STALLS)
    ana.photograph(saved(example().resize((4000, 3000)), quality=100))
    assert ana.page.evaluate("createImageBitmap(window.sent).then(({width}) => width)") == 2560
    assert ana.cards == EXAMPLE_CARDS


def test_a_double_click_by_script_records_once(ana, server):
    ana.start_match()
    ana.photograph()
    ana[".record"].evaluate("button => { button.click(); button.click(); }")
    ana.sees_totals(14, 0)
    ana.sees("Deal 2 of 8")


@pytest.mark.parametrize("button", ["the swap's Cancel", "the last suit"])
def test_a_double_tap_does_not_land_on_the_next_screen(ana, server, button):
    ana.start_match()
    ana.photograph()
    ana.tap(ana.cell(3))
    if button == "the last suit":
        ana.tap(ana.key("9"))
        target = ana[".suits button"].last
    else:
        ana.tap("Swap with another card")
        target = ana.button("Cancel")
    assert target.evaluate(DOUBLE_TAP) in ("record", "go")
    ana.settle()
    expect(ana[".scoreboard"]).to_contain_text("Director")
    ana.sees_totals(0, 0)


def test_a_thirteenth_tap_on_the_keys_does_not_record_the_deal(ana, server):
    ana.start_match()
    ana.enter_by_hand()
    ana.pick(*(card[:-1] for card in EXAMPLE_CARDS[:-1]))
    ana.key("K").evaluate(LATE_TAP_ON_RECORD)
    ana.settle()
    ana.sees_totals(0, 0)


def test_typed_text_stays_when_the_keyboard_is_put_away(ana, server):
    ana.tap("Start a match")
    ana["input[name=first]"].fill("Ana")
    ana.page.touchscreen.tap(180, 620)
    expect(ana["input[name=first]"]).to_have_value("Ana")


def test_two_phones_confirm_one_deal_and_both_show_it_once(join, server):
    ana, boris = join(), join()
    ana.start_match()
    boris.tap("Join Ana – Boris, deal 1")
    ana.photograph()
    expect(boris[".record"]).to_be_visible()
    buttons = [player[".record"].element_handle() for player in (ana, boris)]
    for button in buttons:
        button.evaluate("button => button.click()")
    for player in (ana, boris):
        expect(player[".shutter"]).to_be_visible()
        player.sees_totals(14, 0)
    ana.pause()
    ana.enter_points(3)
    boris.sees_totals(14, 3)


def test_a_backup_brings_back_a_match_that_was_deleted_for_good(ana, server):
    ana.start_match()
    ana.photograph()
    ana.tap("Record 14 for Ana")
    ana.open_settings()
    with ana.page.expect_download() as backup:
        ana.page.get_by_text("Back up everything").tap()
    ana.tap("Matches")
    ana.tap(ana[".past button"])
    for button in ("Delete the match", "Delete", "Bin", "Delete for good", "Delete for good"):
        ana.tap(button)
    ana.sees("The bin is empty")
    ana.open_backup(backup.value.path())
    ana.sees("1 match restored: Ana – Boris (14 : 0)")
    ana.tap("Matches")
    expect(ana[".past button"]).to_have_count(1)


@pytest.mark.slow
def test_a_match_sent_from_one_edition_opens_in_the_other(browser, server, site):
    ana = Player(open_app(browser, server.play_link))
    boris = Player(wait_for_python(open_app(browser, site.link)))
    boris.close_notes()
    ana.start_match()
    ana.enter_points(5)
    ana.tap("Score")
    with ana.page.expect_download() as saved_file:  # This browser has no share sheet.
        ana.tap("Send this match")
    boris.open_backup(saved_file.value.path())
    boris.sees("1 match restored")
    boris.tap(boris["nav [data-page=play]"])
    boris.tap("Join Ana – Boris")
    boris.enter_points(7)
    boris.tap("Score")
    boris.page.evaluate(SHARE_SHEET)
    boris.tap("Send this match")
    boris.page.wait_for_function("window.shared")
    name, kind, text = (
        boris.page.evaluate(f"shared.files[0].{part}") for part in ("name", "type", "text()")
    )
    assert (name[-4:], kind) == (".txt", "text/plain")
    ana.open_backup(text.encode())
    ana.sees("Brought up to date (1): Ana – Boris (5 : 7)")
    for player in (ana, boris):
        player.page.context.close()


def test_cancel_during_the_upload_of_a_backup_restores_nothing(ana, server):
    ana.open_settings()
    ana.page.route("**/api/restore", lambda _: None)
    with ana.page.expect_request("**/api/restore") as stalled:
        ana.send(SAMPLES / "version-2.backup", "[data-pick=backup]")
    ana.pause()
    ana.tap("Cancel")
    late = {"X-Message": stalled.value.headers["x-message"]}
    backup = (SAMPLES / "version-2.backup").read_bytes()
    assert ana.page.request.post(f"{server.origin}/api/restore", headers=late, data=backup).ok
    ana.page.unroute_all(behavior="ignoreErrors")
    ana.page.reload()
    ana.sees("The restore is cancelled")
    ana.tap("Matches")
    expect(ana[".past button"]).to_have_count(0)


def test_a_tab_outlasts_a_reload_without_being_stored(ana, server):
    ana.start_match()
    before = (server.folder / "serpentina.sqlite").read_bytes()
    ana.open_settings()
    ana.page.reload()
    ana.sees("Back up everything")
    assert (server.folder / "serpentina.sqlite").read_bytes() == before


def test_a_tap_that_the_server_refuses_takes_no_other_with_it(ana, server):
    ana.start_match()
    ana.photograph()
    ana.page.evaluate(BAD_LINK, "down")
    ana.page.evaluate("serpentina.outbox.send({ do: 'dismiss', text: 'x'.repeat(2e6) }, {})")
    ana[".record"].tap()
    ana.page.evaluate("window.link = 'good'")
    ana.sees_totals(14, 0)


def test_typing_replaces_the_old_points(ana, server):
    ana.start_match()
    ana.enter_points(4)
    for button in ("Score", "+4", "Change the points"):
        ana.tap(button)
    ana.press("9", "Enter")
    ana.sees_totals(9, 0)
