from concurrent.futures import ThreadPoolExecutor

import pytest

from scoring import parse_table
from tests.serpentina.screens.phones import Phone, stored_photos
from tests.tables import EXAMPLE, WRAPAROUND

TIED = [5] * 8


def test_a_single_deal_becomes_deal_one(phone):
    phone.photograph().start(opener="second")
    assert (phone.match.names, phone.points, phone.desk.new) == (("Boris", "Ana"), [14], None)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ((" \u200b", "B"), "Both players need a name"),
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


def test_a_message_delivered_twice_acts_once(phone):
    phone.photograph().do("select", cell=0).do("start_swap")
    phone.do("select", id="same", cell=1).do("select", id="same", cell=1)
    assert (phone.cards[:2], phone.desk.new.selected) == (["JD", "5H"], None)


def test_many_phones_confirming_at_once_record_the_deal_once(phone, site):
    match = phone.start().match.id
    forms = parse_table(EXAMPLE).forms()
    phones = [Phone(site).photograph(str(form)) for form in forms]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda one: one.do("record", match=match, number=1), phones * 2))
    assert phone.points == [14]
    assert [one.desk.new for one in phones] == [None] * 4


def test_both_phones_starting_a_match_from_one_deal_start_one(phone, other_phone):
    other_phone.photograph()
    match = phone.photograph().start().match
    assert other_phone.start().match == match


@pytest.mark.parametrize(
    ("choice", "points"), [({"replacing": "yes"}, [3]), ({"number": 2}, [14, 3]), ({}, [14])]
)
def test_a_phone_that_saw_another_table_is_asked(phone, other_phone, choice, points):
    phone.start().photograph()
    other_phone.photograph(WRAPAROUND)
    phone.record()
    assert "Another phone has recorded deal 1, with 14 points" in other_phone.text
    assert other_phone.record(**choice).points == points


def test_the_same_table_again_draws_a_warning(phone):
    phone.start().photograph().record().photograph(str(parse_table(EXAMPLE).forms()[3]))
    assert "same table as deal 1" in phone.text
    assert phone.record().points == [14, 14]


def test_nothing_is_recorded_into_a_finished_or_replaced_match(phone, other_phone):
    match = phone.start().photograph().match.id
    other_phone.do("end_match", match=match)
    assert phone.do("record", match=match, number=1).points == []
    other_phone.start("Cveta", "Dado")
    assert phone.do("record", match=match, number=1).points == []
    assert "Record 14 for Cveta" in phone.text


def test_a_correction_that_breaks_the_tie_keeps_the_extra_deals(phone):
    match = phone.start().enter(*TIED, 0, 9).match.id
    assert "Boris wins" in phone.text
    phone.do("open_deal", match=match, number=1).do("agree", points="6").do("save_correction")
    assert "Ana wins" in phone.text
    assert phone.text.count("not counted") == 2
    phone.do("open_deal", match=match, number=1).do("agree", points="5").do("save_correction")
    assert (phone.points, phone.match.standing.winner) == ([*TIED, 0, 9], 1)


def test_a_correction_that_makes_a_tie_reopens_the_match(phone):
    match = phone.start().enter(6, *TIED[1:]).match.id
    phone.do("open_deal", match=match, number=1).do("agree", points="5").do("save_correction")
    assert "Deal 9 of 10" in phone.text


def test_an_unsaved_correction_is_not_lost_by_opening_another_deal(phone):
    match = phone.start().photograph().record().enter(2).match.id
    phone.do("open_deal", match=match, number=1).choose(3, "9S").do("go", page="sheet")
    assert "First save or cancel" in phone.do("open_deal", match=match, number=2).text
    assert phone.do("save_correction").points == [12, 2]


def test_a_correction_does_not_silently_replace_another_phones(phone, other_phone):
    match = phone.start().enter(4).match.id
    for one, points in ((phone, "5"), (other_phone, "6")):
        one.do("open_deal", match=match, number=1).do("agree", points=points)
    phone.do("save_correction")
    assert other_phone.do("save_correction").points == [5]
    assert other_phone.do("save_correction").points == [6]


def test_undoing_the_last_deal_puts_it_back_on_the_table_once(phone, other_phone, site):
    match = phone.start().enter(3).photograph().record().match.id
    phone.do("take_back", match=match, number=2)
    other_phone.do("take_back", match=match, number=2)
    assert (phone.points, stored_photos(site)) == ([3], [b"a photo"])
    assert "Record 14 for Boris" in phone.text


def test_a_new_reading_counts_the_cards_again_but_keeps_agreed_points(phone):
    phone.start().photograph().record().photograph().do("agree", points="15").record().photograph()
    names = {"first": "Ana", "second": "Bora", "opener": "second"}
    phone.do("change_match", match=phone.match.id, runs="every", **names)
    assert [(deal.points, deal.agreed) for deal in phone.match.deals] == [(18, False), (15, True)]
    assert phone.desk.new.deal.points == 18
    assert "Deal 3: 18 points for Bora" in phone.record().text


def test_ending_early_resuming_and_a_rematch(phone):
    first = phone.start().enter(9).match.id
    assert "Ended early" in phone.do("end_match", match=first).text
    assert not phone.do("resume", match=first).match.is_over
    phone.enter(*[1] * 6)
    assert "Boris needs 10 points to win" in phone.text
    second = phone.enter(0).do("rematch", match=first).match
    assert (second.names, second.deals) == (("Boris", "Ana"), ())
    assert phone.do("rematch", match=first).match == second


def test_head_to_head_counts_finished_matches_whoever_directed_first(phone):
    phone.start("ana", "Boris").enter(1, *[0] * 7)
    phone.start("Boris", "Ana").enter(1, *[0] * 7)
    phone.start("Boris", "Ana").enter(*[0] * 7, 1)
    phone.start("Ana", "Boris").enter(9)
    assert "Boris 1 : 2 Ana" in phone.do("go", page="matches").text
