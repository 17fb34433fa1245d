import pytest

from scoring import Rank, parse_card
from serpentina.screens.deal.scans import other_ranks
from tests.serpentina.phones import naming, stored_photos
from tests.tables import EXAMPLE, EXAMPLE_CARDS, REVOKED
from vision import SeenCard


def test_the_score_follows_a_correction_and_its_undo(phone):
    phone.photograph().choose(3, "9S")
    assert "12 points" in phone.text
    assert "14 points" in phone.do("undo").text
    assert phone.cards == EXAMPLE_CARDS


def test_a_card_that_lies_elsewhere_moves_and_its_old_place_is_asked_about(phone):
    phone.start().photograph().choose(0, "KH")
    assert (phone.cards[0], phone.cards[11], phone.state.editor.selected) == ("KH", None, 11)
    assert 'data-card="5H"' in phone.html  # The displaced card is one tap away.
    assert phone.record().points == []
    (recorded,) = phone.choose(11, "5H").record().match.deals
    assert list(map(str, recorded.cards)) == ["KH", *EXAMPLE_CARDS[1:11], "5H"]


def test_two_cards_swap(phone):
    phone.photograph().do("select", cell=1).do("start_swap").do("select", cell=11)
    assert (phone.cards[1], phone.cards[11], phone.state.editor.selected) == ("KH", "JD", None)


def test_a_doubt_moves_with_its_card(phone):
    phone.start().photograph(doubts={3: "9S"}).do("select", cell=3).do("start_swap")
    phone.do("select", cell=5)
    assert (phone.cards[5], phone.draft.deal.open_doubts) == ("8S", [5])
    assert phone.record().points == []


@pytest.mark.parametrize("order", [("rank", "suit"), ("suit", "rank")])
def test_twelve_cards_can_be_tapped_in_from_one_screen(phone, order):
    version = phone.do("tap_in").page.version
    for card in EXAMPLE_CARDS:
        for half in order:
            phone.send({"do": "press", half: naming(card)[half]}, version)
    assert (phone.cards, phone.state.editor.selected) == (EXAMPLE_CARDS, None)


@pytest.mark.parametrize(
    ("key", "card"), [({"rank": "4"}, "4D"), ({"suit": "S"}, "JS")], ids=["rank", "suit"]
)
@pytest.mark.parametrize("leave", [{"do": "back"}, {"do": "select", "cell": 0}])
def test_half_a_card_changes_that_half(phone, key, card, leave):
    phone.photograph().do("select", cell=1).do("press", **key)
    assert f'data-card="{card}" data-place="1"' in phone.html
    assert phone.send(leave, phone.page.version).cards == ["5H", card, *EXAMPLE_CARDS[2:]]


def test_a_card_on_the_way_to_another_displaces_nothing(phone):
    phone.photograph().do("select", cell=1).do("press", rank="8").do("press", suit="C")
    assert phone.cards == ["5H", "8C", *EXAMPLE_CARDS[2:]]


def test_half_a_card_that_lies_elsewhere_moves_only_when_it_is_finished(phone):
    assert "missing" not in phone.photograph().do("select", cell=3).do("press", suit="H").text
    assert "has moved. What lies here?" in phone.do("back").text


def test_undo_after_a_retake_brings_the_corrected_table_back_with_its_photo(phone, database):
    first = phone.photograph(jpeg=b"first").choose(3, "9S").draft.deal
    assert phone.photograph(REVOKED, jpeg=b"second").do("undo").draft.deal == first
    assert b"first" in stored_photos(database)


def test_a_late_correction_does_not_land_on_a_retaken_table(phone):
    late = phone.photograph().page.version
    phone.photograph(REVOKED).send({"do": "choose", "cell": 0, **naming("KD")}, late)
    assert phone.cards[0] == "AS"
    assert "nothing was done" in phone.text


def test_a_discarded_deal_can_be_brought_back(phone):
    deal = phone.start().photograph().choose(3, "9S").draft.deal
    assert phone.tap("Discard").draft is None
    assert phone.tap("Bring back what").draft.deal == deal


@pytest.mark.parametrize("arrives_first", [True, False])
@pytest.mark.parametrize("is_retake", [True, False])
def test_a_dropped_photo_stays_dropped(phone, arrives_first, is_retake):
    before = phone.photograph(REVOKED).draft.deal if is_retake else None
    arrive = phone.hold_photo(id="upload")
    if arrives_first:
        arrive()
    phone.do("drop_photo", upload="upload")
    assert ((draft := arrive().draft) and draft.deal) == before


def test_a_mistyped_table_keeps_the_dialog_open_and_names_the_mistake(phone):
    phone.do("ask", dialog="type").do("type_in", text=EXAMPLE.replace("JD", "<b>"))
    assert phone.state.dialog.kind == "type"
    assert "“<b>” is not a card" in phone.text


def test_a_doubt_that_could_change_the_score_blocks_until_confirmed(phone):
    phone.start().photograph(doubts={3: "9S"})
    assert "14? not certain yet" in phone.text
    assert "Record 14" not in phone.text
    assert phone.record().points == []
    assert "Record 14 for Ana" in phone.tap("That is right").text


@pytest.mark.parametrize("doubts", [{3: "8C"}, {11: "QH"}], ids=["suit", "harmless rank"])
def test_other_doubts_are_marked_but_do_not_interrupt(phone, doubts):
    phone.start().photograph(doubts=doubts)
    assert phone.html.count('<i class="badge">?</i>') == 1
    assert phone.record().points == [14]


@pytest.mark.parametrize(
    ("confidence", "rivals", "ranks"),
    [
        (0.5, {"9D": 0.48, "6H": 0.02}, ()),
        (0.6, {"6H": 0.39, "8H": 0.001}, (Rank.SIX,)),
        (0.3, {"6H": 0.2, "8H": 0.1}, tuple(rank for rank in Rank if rank != 9)),
    ],
)
def test_which_other_ranks_a_reading_leaves_open(confidence, rivals, ranks):
    runners_up = tuple((parse_card(card), chance) for card, chance in rivals.items())
    assert other_ranks(SeenCard(parse_card("9H"), confidence, runners_up, ())) == ranks


def test_another_reading_is_mentioned_and_can_be_chosen(phone):
    assert "Every run: 18 points." in phone.photograph().text
    assert phone.do("count_as", runs="every").draft.deal.points == 18


def test_a_photo_is_kept_only_while_something_can_show_it(phone, database):
    phone.start().photograph(jpeg=b"blurred").photograph(jpeg=b"sharp").record()
    assert stored_photos(database) == [b"sharp"]
    phone.photograph(REVOKED, jpeg=b"unwanted").do("discard")
    assert stored_photos(database) == [b"sharp", b"unwanted"]
    phone.open_bin().tap("Delete for good", "Delete for good")
    assert stored_photos(database) == [b"sharp"]


def test_the_referee_asks_for_a_check_before_blaming(phone):
    phone.start().photograph(REVOKED, doubts={6: "2S"}).do("show_review").do("set_start", cell=0)
    assert "Check it first" in phone.text
    assert "with 2♥" not in phone.text
    assert "Boris answered A♠ with 2♥" in phone.do("confirm", cell=6, **naming("2H")).text


def test_the_starting_corner_is_remembered_with_the_deal(phone):
    phone.start().photograph().do("set_start", cell=0).record()
    assert phone.match.deals[0].start == (0, 0)
    phone.open_deal(1).do("set_start", cell=11)
    assert phone.match.deals[0].start == (1, 5)
    assert phone.do("set_start", cell=3).match.deals[0].start == (1, 5)
    phone.do("show_review").tap("Another corner")
    assert "Where did play begin?" in phone.text
    assert phone.do("back").do("back").match.deals[0].start == (1, 5)
