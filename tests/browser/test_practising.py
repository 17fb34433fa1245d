"""Learning the game and playing the app, on a 360 px phone."""

from playwright.sync_api import expect

from serpentina.screens.practice import lesson
from tests.harness import LAPTOP, PHONE


def test_the_guided_deal_needs_no_scrolling(ana, server):
    ana.tap("Learn")
    ana.tap("Learn the game")
    for step in lesson.STEPS[:-1]:
        for part in [".says", ".dock > .buttons", *[".board", ".so-far"] * bool(step.played)]:
            expect(ana[part]).to_be_in_viewport(ratio=1)
        expect(ana[".board .glowing"]).to_have_count(len(step.lit.split()))
        cards = {"give": ".glowing:not(.give)", "show": ":not(.give, .show)", "card": ".glowing"}
        for _ in range(3 if step.asks in ("give", "show") else 1):
            ana.tap(ana[f".hand .card{cards[step.asks]}"].first if step.asks else "Next")
    expect(ana[".says"]).to_contain_text("You score 10 points")


def test_a_deal_against_the_app_survives_a_reload_and_ends_in_its_review(ana):
    ana.tap("Learn")
    ana.tap("Play against the app")
    ana.tap(ana[".dialog .primary"])
    ana.tap("Hint")
    ana.tap("Lay them out")
    for number in range(6):
        ana.tap(ana["button.playable"].first)
        if number == 2:
            ana.page.reload()
    ana.tap("Review")
    expect(ana[".par"]).to_contain_text("par")
    ana.sees("A good split")
    expect(ana["main"]).not_to_contain_text("Judging")


def test_by_keyboard_focus_comes_back_to_the_hand_after_the_apps_move(join, server):
    ana = join(**LAPTOP)
    ana.tap("Learn")
    ana.tap("Play against the app")
    ana["[name=role][value=defender]"].check()
    ana.button("Deal").focus()
    ana.press("Enter")
    for _ in range(6):
        expect(ana[".playable:focus"]).to_be_visible()
        ana.press("Enter")
    expect(ana.focused).to_have_text("Next deal")


def test_sideways_a_game_can_be_begun_and_a_replay_returns_to_its_line(join, server):
    ana = join(**PHONE | {"viewport": {"width": 740, "height": 340}})
    ana.tap("Learn")
    ana.tap("Play against the app")
    expect(ana[".dialog .primary"]).to_be_in_viewport(ratio=1)
    ana.tap("Cancel")
    ana.tap(ana["nav [data-page=play]"])
    ana.photograph()
    ana.tap("Review")
    ana.tap(ana["[data-do=set_start]"].first)
    ana.tap(ana[".judged"].last)
    for part in (".with-snake .played", ".says", "[data-do=take_over]"):
        expect(ana[part]).to_be_in_viewport(ratio=0.9)
    ana.tap("Back to the review")
    expect(ana[".judged"].last).to_be_in_viewport(ratio=0.5)
