"""A match has one open deal, which its phones share, and which is known by its id."""

import pytest

from tests.serpentina.phones import sheets
from tests.tables import REVOKED, WRAPAROUND


@pytest.fixture
def a(phone):
    return phone.start()


@pytest.fixture
def b(a, other_phone):
    return other_phone.join(a)


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a.insert(9, as_deal=1),
        lambda a: a.remove(1),
        lambda a: a.remove(3),
        lambda a: a.open_deal(3).choose(3, "9S").tap("Save as 12"),
    ],
    ids=["insert", "remove", "remove that deal", "correct"],
)
def test_a_recorded_table_never_reopens_on_a_phone_that_nobody_touches(a, b, change):
    a.enter(1, 2)
    for arrive in [a.hold_photo(), b.hold_photo()]:
        arrive()
    assert "Record 14" in b.text
    change(a.record().enter(4))
    assert b.draft is None
    assert "{} Ana".format(*a.match.standing.totals) in b.text


def test_an_undone_deal_waits_while_a_forgotten_one_is_inserted(a):
    a.enter(4, 6, 6).undo_last().insert(9, as_deal=2).tap("Play", "Record 6 for Boris")
    assert (a.points, a.match.standing.totals) == ([4, 9, 6, 6], (10, 15))


def test_an_open_deal_moves_on_when_a_forgotten_one_is_inserted(a):
    a.enter(1, 2, 6).photograph().insert(9, as_deal=2)
    assert "Deal 5: 14 points for Ana" in a.tap("Play", "Record 14 for Ana").text
    assert a.points == [1, 9, 2, 6, 14]


def test_a_rematch_begins_with_an_empty_deal(a, b):
    a.enter(*[1] * 7)
    b.photograph()
    a.record()
    for tap in [a.hold("Rematch"), b.hold("Rematch")]:
        tap()
    assert (a.match, b.match.deals, a.draft, b.draft) == (b.match, (), None, None)


def test_undoing_twice_offers_the_earlier_deal_and_keeps_the_later_in_the_bin(a):
    assert "Record 10 for Ana" in a.enter(4, 6, 10, 7).undo_last().undo_last().text
    assert a.open_bin().text.count("7 points") == 1


def test_undo_on_another_tables_sheet_leaves_the_phone_at_its_own(a, other_phone):
    own, theirs = a.match, other_phone.start("Cveta", "Dado").enter(3, 4).match
    a.do("go", page="sheet", match=theirs.id).tap("Undo the last", "Undo it", "Play")
    assert (a.match, a.draft) == (own, None)
    assert "Record 4 for Dado" in other_phone.text


@pytest.mark.parametrize("second_tap_by", ["a", "b"])
def test_record_tapped_again_gives_one_deal_and_a_plain_confirmation(a, b, second_tap_by):
    again = {"a": a, "b": b}[second_tap_by]
    for tap in [a.photograph().hold("Record 14"), again.hold("Record 14")]:
        tap()
    assert (a.points, "nothing was done" in again.text) == ([14], False)
    assert "14 points for Ana" in again.text


@pytest.mark.parametrize(
    ("points", "sheet", "told"),
    [("9", [9], "Deal 1: 9 points for Ana"), ("140", [], "140 is far more than")],
)
def test_a_second_tap_answers_no_question_that_was_not_shown(a, points, sheet, told):
    a.tap("Without the", "Points only")
    for tap in [a.hold("Record", points=points) for _ in range(2)]:
        tap()
    assert (a.points, told in a.text) == (sheet, True)


def test_start_tapped_twice_starts_one_match_and_asks_nothing(phone, database):
    phone.tap("Start a match")
    for tap in [phone.hold("New match", first="Ana", second="Boris") for _ in range(2)]:
        tap()
    assert (sheets(database), phone.state.dialog) == ([[]], None)


def test_a_second_photo_does_not_undo_the_other_phones_corrections(a, b):
    arrive = b.hold_photo(WRAPAROUND)
    a.photograph().choose(3, "9S")
    assert "Your table is in the bin" in arrive().text
    assert "Record 12" in b.text
    assert "Record 3" in b.tap("Bring back").text
    assert "Discarded table 12 points" in a.open_bin().text


def test_the_same_table_from_a_second_phone_is_no_news(a, b):
    arrive = b.hold_photo()
    a.photograph()
    assert "Record 14" in arrive().text
    assert "The bin is empty" in b.open_bin().text


def test_an_empty_board_on_one_phone_leaves_the_camera_to_the_other(a, b):
    a.tap("Without the", "Enter the cards")
    assert "Photograph the table" in b.text
    b.photograph()
    assert "Record 14" in a.text


def test_points_from_an_open_dialog_do_not_lose_a_photo_that_came_meanwhile(a, b):
    record = a.tap("Without the", "Points only").hold("Record", points="5")
    b.photograph()
    assert record().points == [5]
    assert b.tap("Another table came for deal 1", "Replace with 14").points == [14]


def test_a_table_scored_outside_a_match_does_not_slip_into_a_rematch(a):
    a.enter(*range(8)).photograph(REVOKED).tap("Score", "Rematch")
    assert (a.points, a.draft) == ([], None)
    assert str(a.tap("Bring back").draft.deal.table) == REVOKED


def test_a_dialog_opened_twice_takes_the_answer_given_to_the_first(a):
    again = a.hold("Without the camera")
    record = a.tap("Without the camera", "Points only").hold("Record", points="5")
    again()
    assert record().points == [5]
