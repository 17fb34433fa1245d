"""What players do between deals, on a 360 px phone."""

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.browser.players import SHARE_SHEET
from tests.pictures import example, outline, saved, without
from tests.tables import EXAMPLE_CARDS, REVOKED


def test_two_taps_take_a_photo_to_a_recorded_deal_over_plain_http(join):
    ana = join("table.test")
    assert not ana.page.evaluate("isSecureContext")
    ana.start_match()
    camera = ana.send()
    assert camera.get_attribute("capture") == "environment"
    record = ana.button("Record 14 for Ana")
    expect(record).to_be_in_viewport(ratio=1)
    expect(ana[".total"]).to_be_in_viewport(ratio=1)
    expect(ana[".photo polygon"]).to_have_count(12)
    assert ana.cards == EXAMPLE_CARDS
    assert ana.fits_the_screen()
    ana.tap(record)
    ana.sees_totals(14, 0)
    expect(ana[".shutter"]).to_be_in_viewport(ratio=1)
    expect(ana[".leading-role"]).to_contain_text("Boris")
    ana.photograph()
    expect(ana["footer"]).to_contain_text("the same table as deal 1")


def test_the_example_needs_no_match_and_can_become_its_first_deal(ana):
    ana.tap("Try an example")
    expect(ana[".total"]).to_have_text("14")
    ana.start_match("<b>x</b>", ":red[Đorđe]")
    ana.sees_totals(0, 14)
    expect(ana[".scoreboard bdi"]).to_have_text([":red[Đorđe]", "<b>x</b>"])


def test_a_line_lights_its_cards_on_the_board_and_the_photo(ana, server):
    ana.photograph()
    ana.tap(ana[".combinations .line"].filter(has_text="Run").first)
    expect(ana[".board .lit"]).to_have_count(4)
    expect(ana[".photo .lit"]).to_have_count(4)


def test_a_correction_and_its_undo(ana):
    ana.photograph()
    ana.tap(ana.cell(3))
    expect(ana[".cut-out image"]).to_be_visible()
    expect(ana[".alternatives .card"]).to_have_count(3)
    ana.pick("9", "S")
    expect(ana[".total"]).to_have_text("12")
    ana.tap("Undo")
    expect(ana[".total"]).to_have_text("14")


def test_a_gap_must_be_filled_before_recording(ana, server):
    ana.start_match()
    ana.photograph(saved(without(8)))
    ana.sees("1 card missing")
    expect(ana[".record"]).to_have_count(0)
    ana.tap("Fill in the missing cards")
    ana.pick("4")
    ana.tap("Record 14 for Ana")
    ana.sees_totals(14, 0)


def test_a_photo_that_cannot_be_read_says_why_and_offers_a_way_on(ana):
    ana.send(saved(without(*range(6))))
    ana.sees("Only 6 of the 12 cards were found")
    expect(ana.button("Retake")).to_be_visible()
    expect(ana[".photo text"]).to_have_count(6)
    ana.tap("Place the cards myself")
    ana.tap(ana[".photo [data-stray]"].first)
    expect(ana[".board .gap"]).to_have_count(11)


def test_a_missing_end_is_chosen_and_filled_in(ana, server):
    ana.send(saved(without(0, 6)))
    expect(ana[".layout"].nth(1)).to_be_in_viewport(ratio=1)
    ana.tap(ana[".layout[data-cards^='-']"])
    expect(ana[".cut-out"]).to_be_visible()
    ana.pick("5")
    ana.pick("5")
    expect(ana[".total"]).to_have_text("14")


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_an_end_out_of_the_frame_is_named_and_offered_first(ana, server, is_mirrored):
    cut = example().crop((0, 0, int(outline(5)[:, 0].min()), example().height))
    ana.send(saved(ImageOps.mirror(cut) if is_mirrored else cut))
    ana.sees(f"A card is cut off on the {'left' if is_mirrored else 'right'}")
    ana.tap(ana[".layout"].first)
    expect(ana[".editor"]).to_contain_text("It lies outside the photo")
    expect(ana[".cut-out"]).to_have_count(0)
    expect(ana[".photo .selected"]).to_be_in_viewport(ratio=0.9)
    expect(ana[".board"]).to_be_in_viewport(ratio=1)
    ana.pick("8")
    ana.pick("K")
    assert ana.cards[0 if is_mirrored else 5] == "8"


def test_a_refused_photo_says_that_the_score_on_screen_is_not_its_own(ana, server):
    ana.send(saved(without(*range(12))))
    expect(ana[".notice"]).not_to_contain_text("earlier table")
    ana.tap(ana["[data-do=dismiss]"])
    ana.photograph()
    for refused in (saved(without(*range(12))), b"no photo"):
        ana.send(refused, ".verdict [data-pick=camera]")
        ana.sees("The earlier table is still open")
        expect(ana[".total"]).to_have_text("14")
        ana.tap(ana["[data-do=dismiss]"])


def test_a_tied_match_goes_to_ten_deals(ana):
    ana.start_match()
    ana.photograph()
    ana.tap("Record 14 for Ana")
    for points in (10, 2, 4, 0, 6, 7):
        ana.enter_points(points)
    ana.sees("Boris needs 4 points to win")
    ana.enter_points(3)
    ana.sees("Level after 8 deals")
    ana.sees("Deal 9 of 10")
    ana.enter_points(5)
    ana.enter_points(6)
    ana.sees("Boris wins")
    ana.sees_totals(28, 29)

    ana.tap("Score sheet")
    with ana.page.expect_download() as download:
        ana.page.get_by_text("Export for Excel").tap()
    assert len(download.value.path().read_text(encoding="utf-16").splitlines()) == 11

    ana.tap("Share the result")
    with ana.page.expect_download() as download:
        ana.tap("As a picture")
    assert Image.open(download.value.path()).size == (1080, 960)
    ana.page.evaluate(SHARE_SHEET)
    ana.tap("As text")
    assert ana.page.evaluate("shared.text").startswith("Serpentina: Ana 28 : 29 Boris")


def test_serbian_comes_from_the_browser_and_can_be_switched(join):
    ana = join(locale="sr-RS")
    ana.start_match("Đorđe", "Милица")
    ana.photograph()
    expect(ana[".verdict p"]).to_have_text("14 bodova")
    assert ana.fits_the_screen()
    ana.open_settings()
    ana.tap("Српски")
    ana.sees("Кућно правило")
    ana.tap("English")
    ana.tap(ana["nav [data-page=play]"])
    expect(ana.button("Record 14 for Đorđe")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "headline", "complaint"),
    [
        ("en-GB", "14 scored, par 8", "Boris answered A♠ with 2♥"),
        ("sr-Latn-RS", "Osvojeno 14, a uz najbolju igru 8", "Boris na A♠ odgovara sa 2♥"),
    ],
)
def test_the_review_and_the_referee(join, locale, headline, complaint):
    ana = join(locale=locale)

    def review_from(corner):
        expect(ana["[data-do=show_review]"]).to_be_in_viewport(ratio=1)
        ana.tap(ana["[data-do=show_review]"])
        ana.tap(ana.cell(corner))

    ana.start_match()
    ana.photograph()
    review_from(0)
    expect(ana[".par"]).to_have_text(headline)
    expect(ana[".pinned .snake"]).to_be_visible()
    expect(ana[".judged"].first.locator(".ending")).to_have_count(2)
    expect(ana[".best .card"]).to_have_count(12)
    assert ana.fits_the_screen()
    ana.tap(ana[".record"])

    ana.enter_points(0)
    ana.type_table(REVOKED)
    review_from(0)
    expect(ana[".revoke"]).to_contain_text(complaint)


def test_the_back_button_closes_the_editor_and_stays_in_the_app(ana, server):
    ana.photograph()
    ana.tap(ana.cell(0))
    ana.page.go_back()
    expect(ana[".editor"]).to_have_count(0)
    expect(ana[".total"]).to_have_text("14")
