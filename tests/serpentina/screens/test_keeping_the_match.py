import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from scoring import parse_table
from tests.serpentina.phones import Phone, stored_photos
from tests.tables import EXAMPLE, WRAPAROUND

TIED = [5] * 8


def test_a_single_deal_becomes_deal_one(phone):
    phone.photograph().start(opener="second")
    assert (phone.match.names, phone.points, phone.draft) == (("Boris", "Ana"), [14], None)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ((" \u200b", "B"), "needs a name"),
        (("\u3164", "B"), "needs a name"),
        (("\u2800\ufe0f\u0301", "B"), "needs a name"),
        (("Ana Marija", "anamarija"), "must differ"),
        (("Đorđe", "đORĐE "), "must differ"),
        (("Čeda", "C\u030ceda"), "must differ"),
        (("x" * 31, "B"), "up to 30"),
    ],
)
def test_bad_names_are_refused(phone, names, message):
    assert message in phone.start(*names).text
    assert phone.match is None


@pytest.mark.parametrize("typed", ["", "-1", "3.5", "1000", "9" * 5000, "²", "ten"])
def test_bad_points_are_refused(phone, typed):
    assert "whole number" in phone.start().enter(typed).text
    assert phone.points == []


def test_a_message_acts_once_however_many_came_after_it(phone):
    version = phone.photograph().page.version
    taps = [{"do": "select", "cell": 0}, {"do": "start_swap"}, {"do": "select", "cell": 1}] * 25
    for _ in range(2):
        for number, tap in enumerate(taps):
            phone.send(tap, version, f"tap {number}")
    assert (phone.cards[:2], phone.state.editor.selected) == (["JD", "5H"], None)


def test_many_phones_confirming_at_once_record_the_deal_once(phone, database):
    phone.start()
    forms = parse_table(EXAMPLE).forms()
    phones = [Phone(database).join(phone).photograph(str(form)) for form in forms]
    taps = [one.hold("Record 14") for one in phones * 2]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda tap: tap(), taps))
    assert phone.points == [14]
    assert [one.draft for one in phones] == [None] * 4


@pytest.mark.parametrize(
    ("choice", "points"), [("Replace with", [3]), ("This is deal 2", [14, 3]), ("Keep 14", [14])]
)
def test_a_phone_that_saw_another_table_is_asked(phone, other_phone, choice, points):
    arrive = other_phone.join(phone.start()).hold_photo(WRAPAROUND)
    phone.photograph().record()
    arrive()
    assert "Deal 1 is already recorded, with 14 points" in other_phone.text
    assert other_phone.record().points == [14]
    assert other_phone.tap(choice).points == points


def test_nothing_is_recorded_into_a_finished_match(phone, other_phone):
    record = phone.start().photograph().hold("Record 14")
    other_phone.join(phone).do("end_match")
    assert record().record().enter(3).points == []


def test_a_correction_that_breaks_the_tie_keeps_the_extra_deals(phone):
    assert "Boris wins" in phone.start().enter(*TIED, 0, 9).text
    phone.open_deal(1).do("agree", points="6")
    assert "Ana wins" in phone.text
    assert phone.tap("Score sheet").text.count("not counted") == 2
    phone.open_deal(1).do("agree", points="5")
    assert (phone.points, phone.match.standing.winner) == ([*TIED, 0, 9], 1)


def test_a_correction_that_makes_a_tie_reopens_the_match(phone):
    phone.start().enter(6, *TIED[1:]).open_deal(1).do("agree", points="5")
    assert "Deal 9 of 10" in phone.text


def test_an_unsaved_correction_is_not_lost_by_opening_another_deal(phone):
    phone.start().photograph().record().enter(2).open_deal(1).choose(3, "9S").do("back")
    assert "A correction of deal 1 is not saved yet" in phone.text
    assert phone.open_deal(2).tap("Play", "is not saved yet", "Save as 12").points == [12, 2]


def test_a_correction_does_not_silently_replace_another_phones(phone, other_phone):
    other_phone.join(phone.start().photograph().record())
    save = other_phone.open_deal(1).choose(3, "9S").hold("Save as 12")
    phone.open_deal(1).do("agree", points="5")
    assert save().points == [5]
    assert "Deal 1 was changed from 14 to 5 points" in other_phone.text
    assert other_phone.tap("Use that", "Save as 12").points == [12]


def test_undoing_the_last_deal_puts_it_back_on_the_table(phone, database):
    phone.start().enter(3).photograph().record().tap("Score", "Undo the last", "Undo it")
    assert (phone.points, stored_photos(database)) == ([3], [b"a photo"])
    assert "Record 14 for Boris" in phone.text


def test_undoing_a_deal_of_a_match_ended_early_lets_it_be_entered_again(phone):
    phone.start().photograph().record().do("end_match").tap("Score", "Undo the last")
    assert "The match then goes on" in phone.text
    assert phone.tap("Undo it", "Record 14 for Ana").points == [14]


def test_a_new_rule_for_runs_counts_the_cards_again_but_keeps_agreed_points(phone):
    phone.start().photograph().record().photograph().do("agree", points="15").tap("Record it again")
    phone.photograph().do("change_match", runs="every", first="Ana", second="Bora", opener="second")
    assert [(deal.points, deal.agreed) for deal in phone.match.deals] == [(18, False), (15, True)]
    assert phone.draft.deal.points == 18
    assert "Deal 3: 18 points for Bora" in phone.tap("Record it again").text


def test_ending_early_resuming_and_a_rematch(phone, other_phone):
    assert "Ended early" in phone.start().enter(9).do("end_match").text
    assert not phone.do("resume").match.is_over
    assert "Boris needs 10 points to win" in phone.enter(*[1] * 6).text
    theirs = other_phone.join(phone.enter(0)).hold("Rematch")
    second = phone.tap("Rematch").match
    assert (second.names, second.deals) == (("Boris", "Ana"), ())
    assert theirs().match == second


def test_news_lasts_as_long_as_what_it_describes(phone, other_phone, wait):
    assert "Deal 1: 3 points for Ana" in phone.start().enter(3).text
    other_phone.join(phone).tap("Score", "Undo the last", "Undo it")
    assert "Deal 1: 3 points for Ana" not in phone.text
    phone.enter(4)
    wait(minutes=2)
    assert "Deal 1: 4 points for Ana" not in phone.text


def test_the_agreed_tag_stands_with_the_points(phone):
    html = phone.start().photograph().do("agree", points="7").record().enter(3).tap("Score").html
    assert html.count(">agreed<") == 1
    assert re.search(r"\+7</b>\s*<small[^>]*>7</small>\s*<span class=.tag plain.>agreed", html)


def test_a_finished_match_can_be_shared_as_text(phone):
    text = phone.start().enter(6, *TIED[1:]).tap("Share").text
    assert "Serpentina: Ana 21 : 20 Boris Ana wins Ana: 6 + 5 + 5 + 5 Boris: 5 + 5 + 5 + 5" in text


def test_the_house_rule_is_chosen_once_and_a_new_match_shows_it(phone, other_phone):
    assert "18 points" in phone.photograph().tap("Settings", "Every run", "Back").text
    assert "Runs: Every run" in phone.tap("Start a match with it").text
    assert phone.start().tap("Score", "Back", "Settings", "Straight runs").points == [18]
    assert "Runs: Straight runs only" in phone.do("end_match").tap("Back", "Rematch").text
    assert other_phone.start("Cveta", "Dado").match.runs == "straight"


def test_the_confirmation_has_undo(phone):
    assert "Record 14 for Boris" in phone.start().enter(3).photograph().record().tap("Undo").text


@pytest.mark.parametrize("opener", ["first", "second"])
@pytest.mark.parametrize("page", ["play", "sheet", "review"])
def test_a_pair_keeps_its_sides_whoever_directs_first(phone, opener, page):
    phone.start(opener=opener).photograph().do("set_start", cell=0).record().do("go", page=page)
    named = re.findall(
        r'side-(\d)[^>]*>\s*(?:<b class="sum">.*?|<bdi>)?(Ana|Boris)', phone.html, re.S
    )
    assert set(named) == {("0", "Ana"), ("1", "Boris")}


def test_the_winners_screen_is_the_result_and_what_comes_next(phone):
    phone.start().enter(*range(7)).photograph().record().do("dismiss")
    labels = [offer.label.strip() for offer in phone.page.offers]
    assert labels[2:-3] == ["Rematch", "Review", "Share", "Done"]
    assert "Start a match" in phone.tap("Done").text


def test_right_to_left_names_keep_their_scores_in_shared_text(phone):
    text = phone.start("שרה", "דוד").enter(6, *TIED[1:]).tap("Share").text
    assert "\u2068דוד\u2069 20 : 21 \u200e\u2068שרה\u2069" in text
