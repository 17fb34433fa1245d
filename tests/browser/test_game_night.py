"""The screens as they look on a table: few choices, large totals, any text size."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.players import LISTEN
from tests.harness import PHONE

# Text that is clipped or lies beyond the screen, and numbers that are broken over two lines.
FLAWS = r"""(app) => {
    const flaws = [], walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
        const parent = text.parentElement;
        if (parent.closest(".spoken, svg, textarea, [inert]")) continue;
        if (!parent.checkVisibility()) continue;
        for (const { 0: word, index } of text.data.matchAll(/\d+|[^\s\d]+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const boxes = [...range.getClientRects()];
            if (/\d/.test(word) && boxes.length > 1) flaws.push(`wrapped: ${word}`);
            const holder = parent.closest("button, .list, .panel, .deals > *, .player") ?? app;
            const { left, right } = holder.getBoundingClientRect();
            const fits = (box) => box.left > Math.max(left, 0) - 1
                && box.right < Math.min(right, app.clientWidth) + 1;
            if (!boxes.every(fits)) flaws.push(`cut: ${word}`);
        }
    }
    return flaws;
}"""


def phone(width, height, **more):
    return PHONE | {"viewport": {"width": width, "height": height}, **more}


def test_the_first_screen_has_few_controls_few_words_and_no_banner(ana):
    assert ana[":is(button, a, input, summary):visible"].count() <= 9
    assert 10 < len(ana[".frame"].inner_text().split()) <= 30
    assert ana.page.locator("aside p:visible, .notice:visible, .note:visible").count() == 0


def test_between_deals_the_totals_are_large_and_all_is_in_view(ana, server):
    ana.start_match()
    for points in (12, 31):
        ana.enter_points(points)
    for part in (".large", ".strip", ".shutter", ".notice"):
        expect(ana[part]).to_be_in_viewport(ratio=1)
    assert ana[".sum"].first.bounding_box()["height"] > 90
    expect(ana[".leading-role"]).to_contain_text("Ana Deals and directs")


@pytest.mark.parametrize(("motion", "is_built_up"), [("no-preference", True), ("reduce", False)])
def test_the_count_builds_up_unless_motion_is_reduced(join, server, motion, is_built_up):
    ana = join(reduced_motion=motion)
    ana.photograph()
    expect(ana[".outlines path"]).to_have_count(5)
    starts = ana[".combinations .line"].evaluate_all(
        "lines => lines.map((line) => getComputedStyle(line).animationDelay)"
    )
    assert len(set(starts)) == (5 if is_built_up else 1)


def test_a_match_keeps_the_screen_awake_and_can_be_heard(join, server):
    ana = join(prelude=LISTEN)
    assert ana.page.evaluate("locks") == 0
    ana.start_match()
    ana.enter_points(3)
    assert ana.page.evaluate("[locks, said]") == [1, []]
    ana.open_settings()
    ana.tap(ana["main [role=switch]"])
    ana.tap(ana["nav [data-page=play]"])
    ana.enter_points(12)
    assert ana.page.evaluate("said") == [["12 points for Boris. Ana 3. Boris 12.", "en-GB"]]
    for button in ("Score sheet", "End the match", "End it"):
        ana.tap(button)
    ana.page.wait_for_function("locks === 0")


@pytest.mark.parametrize(
    ("device", "text_size"),
    [
        (phone(195, 422), "100%"),
        (phone(260, 563), "100%"),
        (phone(320, 568), "100%"),
        (phone(390, 844), "200%"),
    ],
    ids=["zoomed to 200%", "zoomed to 150%", "320 pixels", "text at 200%"],
)
def test_in_cyrillic_nothing_is_cut_and_no_number_wraps(join, server, device, text_size):
    ana, flaws = join(**device, locale="sr-Cyrl-RS"), []
    ana.page.evaluate(f"document.documentElement.style.fontSize = '{text_size}'")

    def look(*selectors):
        for selector in selectors or [None]:
            if selector:
                ana.tap(ana[selector].first)
            flaws.extend((selector, flaw) for flaw in ana[""].evaluate(FLAWS))

    look(
        None,
        "[data-dialog=enter]",
        "[data-do=tap_in]",
        ".editor [data-do=back]",
        "[data-do=discard]",
    )
    look("[data-dialog=new_match]", ".dialog [data-do=back]:is(button)")
    ana.start_match("Александар", "Ђурђица")
    for points in (40, 12, 38, 20, 39, 10):
        ana.enter_points(points)
    ana.photograph()
    look(
        None,
        ".board .card",
        ".editor [data-do=back]",
        "[data-do=show_review]",
        "[data-do=set_start]",
    )
    look(".record")
    ana.enter_points(22)
    look(None, "[data-dialog=share]", ".dialog button[data-do=back]", "[data-page=review]")
    look("[data-page=sheet]", "[data-dialog=undo]", ".dialog button[data-do=back]")
    look("[data-page=matches]", "[data-opponent]", "[data-page=matches]", ".standings button")
    look("[data-page=settings]", "[data-page=rules]", "[data-do=learn]", "[data-do=lesson_forward]")
    assert flaws == []


@pytest.mark.parametrize("name", ["W" * 30, "Ana\uffff", "﷽" * 30])
def test_no_name_spoils_the_shared_picture(ana, server, name):
    ana.start_match(name, "\uffee")
    ana.enter_points(5)
    for button in ("Score sheet", "End the match", "End it", "Share the result"):
        ana.tap(button)
    with ana.page.expect_download() as download:
        ana.tap("As a picture")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    left_colour = (0xF8, 0xD2, 0x71)
    halves = [picture.crop((x, 100, x + 540, 520)).getcolors(1 << 20) for x in (0, 540)]
    assert [left_colour in [colour for _, colour in half] for half in halves] == [True, False]
