"""Refreshes, restarts, dropped connections and second phones."""

from playwright.sync_api import expect

from tests.pictures import example, saved
from tests.tables import EXAMPLE_CARDS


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


def test_a_tap_made_while_the_server_is_down_arrives_later(ana, server):
    ana.start_match()
    ana.photograph()
    server.kill()
    ana[".record"].tap()
    expect(ana[".offline"]).to_be_visible()
    server.start()
    ana.sees_totals(14, 0)
    expect(ana[".offline"]).to_be_hidden()


def test_a_photo_that_did_not_get_through_is_kept_and_sent_again(ana):
    ana.page.route("**/api/photo", lambda route: route.abort())
    ana.send()
    expect(ana["p.when-waiting"]).to_be_visible()
    ana.page.reload()
    expect(ana["p.when-waiting"]).to_be_visible()
    ana.page.unroute("**/api/photo")
    expect(ana[".total"]).to_have_text("14")


def test_a_large_photo_is_shrunk_to_2560_pixels_before_it_is_sent(ana):
    ana.page.evaluate(
        """() => {
            const send = XMLHttpRequest.prototype.send;
            XMLHttpRequest.prototype.send = function (body) {
                window.sent = body;
                send.call(this, body);
            };
        }"""
    )
    ana.photograph(saved(example().resize((4000, 3000))))
    assert ana.page.evaluate("createImageBitmap(window.sent).then(({width}) => width)") == 2560
    assert ana.cards == EXAMPLE_CARDS


def test_a_double_tap_records_once(ana):
    ana.start_match()
    ana.photograph()
    ana[".record"].evaluate("button => { button.click(); button.click(); }")
    ana.sees_totals(14, 0)
    expect(ana[".progress"]).to_contain_text("2/8")


def test_two_phones_confirm_one_deal_and_both_show_it_once(join):
    ana, boris = join(), join()
    ana.start_match()
    boris.sees_totals(0, 0)
    for player in (ana, boris):
        player.photograph()
    buttons = [player[".record"].element_handle() for player in (ana, boris)]
    for button in buttons:
        button.evaluate("button => button.click()")
    for player in (ana, boris):
        expect(player[".shutter"]).to_be_visible()
        player.sees_totals(14, 0)
    ana.page.wait_for_timeout(400)
    ana.enter_points(3)
    boris.sees_totals(14, 3)


def test_a_backup_brings_a_deleted_match_back(ana):
    ana.start_match()
    ana.photograph()
    ana.tap("Record 14 for Ana")
    ana.tap("Matches")
    with ana.page.expect_download() as backup:
        ana.page.get_by_text("Back up everything").tap()
    ana.tap(ana[".past button"])
    ana.tap("Delete the match")
    ana.tap("Delete")
    expect(ana[".past button"]).to_have_count(0)
    ana.send(backup.value.path(), "[data-pick=backup]")
    ana.sees("1 match restored")
    ana.sees_totals(14, 0)
