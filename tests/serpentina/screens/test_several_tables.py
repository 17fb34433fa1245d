"""Two phones, with a dialog left open or a tap held up while the other one acts."""

import pytest

from tests.serpentina.phones import all_matches, sheets
from tests.tables import EXAMPLE, REVOKED, WRAPAROUND

ONE_CARD_MISREAD = EXAMPLE.replace("8S", "9S")


@pytest.fixture
def a(phone):
    return phone.start()


@pytest.fixture
def b(a, other_phone):
    return other_phone.tap("Join Ana – Boris, deal 1")


@pytest.fixture(params=["from the old screen", "after a refresh"])
def confirm(request):
    """Taps a dialog's button after `meanwhile`, if the dialog then still offers it."""

    def confirmed(phone, label, meanwhile, **typed):
        tap = phone.hold(label, **typed)
        meanwhile()
        if request.param == "from the old screen":
            tap()
        elif any(label in offer.label for offer in phone.page.offers):
            phone.tap(label, **typed)
        return phone

    return confirmed


def test_starting_a_match_moves_no_other_phone(a, other_phone):
    other_phone.start("Cveta", "Dado")
    assert a.photograph().tap("Record 14 for Ana").points == [14]
    assert other_phone.points == []


def test_delete_keeps_its_target(a, other_phone, confirm, database):
    a.tap("Score", "Delete the match")
    confirm(a, "Delete the match", lambda: other_phone.start("Cveta", "Dado").enter(3))
    assert [match.names for match in all_matches(database)] == [("Cveta", "Dado")]


def test_a_match_that_went_on_is_not_deleted(a, b, confirm, database):
    confirm(a.tap("Score", "Delete the match"), "Delete the match", lambda: b.enter(3))
    assert sheets(database) == [[3]]


def test_two_undos_take_one_deal(a, b, confirm):
    a.enter(3, 4).tap("Score", "Undo the last")
    confirm(b.tap("Score", "Undo the last"), "Undo it", lambda: a.tap("Undo it"))
    assert a.points == [3]
    assert "Deal 2 was removed (Boris, 4 points)" in b.text


def test_points_for_one_deal_do_not_become_the_next(a, b, confirm):
    a.enter(1, 2, 3, 4).tap("Without the", "Points only")
    confirm(
        b.tap("Without the", "Points only"),
        "Record",
        lambda: a.tap("Record", points="11"),
        points="11",
    )
    assert a.points == [1, 2, 3, 4, 11]
    assert "Deal 5 was recorded: 11 points for Ana" in b.text


@pytest.mark.parametrize("entered", [14, 12])
def test_a_photo_that_was_held_up_stays_its_own_deal(a, b, entered):
    arrive = b.hold_photo()
    a.enter(entered)
    assert f"Deal 1 is already recorded, with {entered} points" in arrive().text
    assert b.record().points == [entered]
    assert b.tap("Replace with").points == [14]


def test_two_swaps_of_the_first_director_do_not_cancel(a, b, confirm):
    a.tap("Score", "Names, first")
    b.tap("Score", "Names, first")
    confirm(b, "Save", lambda: a.tap("Save", opener="second"), opener="second")
    assert a.match.names == ("Boris", "Ana")
    assert "The first Director is now Boris" in b.text


@pytest.mark.parametrize(
    "change", [lambda a: a.photograph(WRAPAROUND), lambda a: a.choose(3, "9S")]
)
def test_a_delayed_record_takes_no_other_table(a, change):
    record = a.photograph().hold("Record 14")
    change(a)
    assert record().points == []
    assert "nothing was done" in a.text


def test_starting_the_same_match_twice_asks_first(phone, other_phone, confirm, database):
    other_phone.tap("Start a match")
    confirm(other_phone, "New match", phone.start, first="boris ", second="ANA")
    assert "Boris and Ana already have a match under way" in other_phone.text
    assert len(sheets(database)) == 1
    assert other_phone.tap("Join Ana – Boris").match == phone.match
    assert other_phone.start().tap("Start another").match != phone.match


@pytest.mark.parametrize(
    ("earlier", "then", "warning"),
    [
        ([], lambda a: a, "same table as deal 1."),
        ([], lambda a: a.enter(2, 3), "same table as deal 1."),
        ([1] * 7, lambda a: a, "same table as deal 8."),
        ([1] * 7, lambda a: a.tap("Rematch"), "same table as deal 8 of Ana – Boris"),
    ],
    ids=["next", "later", "after the last deal", "in the rematch"],
)
def test_the_same_table_again_draws_a_warning(a, earlier, then, warning, database):
    then(a.enter(*earlier).photograph().record())
    before = sheets(database)
    assert warning in a.photograph(ONE_CARD_MISREAD).text
    assert sheets(a.record().database) == before
    assert a.start("Cveta", "Dado").points == []


def test_a_replaced_deal_is_told_with_the_cards_that_differ(a, b):
    arrive = b.hold_photo(ONE_CARD_MISREAD)
    a.photograph().record()
    assert "with 14 points. 8 → 9" in arrive().text
    b.tap("Replace with")
    assert "Deal 1 was changed from 14 to 12 points. 8 → 9" in a.text
    assert "was changed" not in a.tap("Close").text


def test_agreed_points_on_a_recorded_deal_are_saved_by_save(a, b):
    a.photograph().record().open_deal(1).tap("Agree on other", "Save", points="15").do("back")
    assert b.points == [15]


def test_the_deal_that_waits_shows_on_the_other_phone_and_can_be_recorded_there(a, b, database):
    a.photograph()
    b.tap("Record 14 for Ana")
    assert "Deal 1 was recorded: 14 points for Ana" in a.text
    assert (a.draft, b.draft, sheets(database)) == (None, None, [[14]])


def test_an_open_deal_does_not_follow_a_phone_to_another_table(a, other_phone):
    own, deal = a.photograph(REVOKED).match, a.draft.deal
    assert a.join(other_phone.start("Cveta", "Dado")).draft is None
    assert a.do("join", match=own.id).draft.deal == deal


def test_noting_the_corner_upsets_no_tap(a, b):
    record = b.photograph().record().photograph(REVOKED).hold("Record")
    a.open_deal(1).do("set_start", cell=0)
    assert len(record().points) == 2


def test_an_open_correction_follows_its_deal_when_the_sheet_is_edited(a, b):
    a.enter(1).photograph().record().open_deal(2).choose(3, "9S")
    b.open_deal(1).tap("Remove this deal", "Remove")
    assert a.tap("Save as 12").points == [12]


def test_a_new_phone_can_take_the_photo_first_and_then_join(a, other_phone):
    other_phone.photograph().tap("Start a match with it", "Join Ana – Boris", "Record 14 for Ana")
    assert a.points == [14]


def test_what_was_done_and_undone_is_no_news(a, b):
    a.do("end_match")
    assert "The match was ended early" in b.text
    a.do("resume")
    assert "The match was" not in b.text


def test_a_watching_phone_keeps_no_news_that_is_undone_or_a_deal_old(a, b):
    a.enter(3, 4, 5).remove(2)
    assert "Deal 2 was removed" in b.text
    a.open_bin().tap("Bring back", "Bring the deal back")
    assert ("was removed" in b.text, "was inserted" in b.text) == (False, False)
    a.remove(1).enter(6)
    assert ("was removed" in b.text, "Deal 3 was recorded" in b.text) == (False, True)


def test_undo_and_a_change_of_rule_say_beforehand_what_they_will_do(a):
    a.photograph().record().photograph(REVOKED)
    assert "open now goes to the bin" in a.tap("Score", "Undo the last").text
    assert "other runs. 18 : 0" in a.tap("Cancel", "Names, first").text
