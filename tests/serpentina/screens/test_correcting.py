import pytest

from scoring import Rank, parse_card
from serpentina.screens.intake import other_ranks
from tests.serpentina.screens.phones import stored_photos
from tests.tables import EXAMPLE, EXAMPLE_CARDS, REVOKED
from vision import SeenCard


def test_the_score_follows_a_correction_and_its_undo(phone):
    phone.photograph().choose(3, "9S")
    assert "12 points" in phone.text
    assert "14 points" in phone.do("undo").text
    assert phone.cards == EXAMPLE_CARDS


def test_a_card_that_lies_elsewhere_moves_and_its_old_place_is_asked_about(phone):
    phone.start().photograph().choose(0, "KH")
    assert (phone.cards[0], phone.cards[11], phone.desk.new.selected) == ("KH", None, 11)
    assert 'data-card="5H"' in phone.html  # The displaced card is one tap away.
    assert phone.record().points == []
    (recorded,) = phone.choose(11, "5H").record().match.deals
    assert list(map(str, recorded.cards)) == ["KH", *EXAMPLE_CARDS[1:11], "5H"]


def test_two_cards_swap(phone):
    phone.photograph().do("select", cell=1).do("start_swap").do("select", cell=11)
    assert (phone.cards[1], phone.cards[11], phone.desk.new.selected) == ("KH", "JD", None)


def test_tapping_in_moves_on_by_itself(phone):
    phone.do("tap_in")
    for card in EXAMPLE_CARDS:
        phone.choose(phone.desk.new.selected, card)
    assert (phone.desk.new.selected, phone.desk.new.deal.points) == (None, 14)


def test_a_mistyped_table_keeps_the_dialog_open_and_names_the_mistake(phone):
    phone.do("ask", dialog="type").do("type_in", text=EXAMPLE.replace("JD", "<b>"))
    assert phone.desk.dialog == "type"
    assert "“<b>” is not a card" in phone.text


def test_a_doubt_that_could_change_the_score_blocks_until_confirmed(phone):
    phone.start().photograph(doubts={3: "9S"})
    assert "14? not certain yet" in phone.text
    assert "Record 14" not in phone.text
    assert phone.record().points == []
    assert "Record 14 for Ana" in phone.do("confirm", cell=3).text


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
    assert phone.do("read_as", runs="every").desk.new.deal.points == 18


def test_a_photo_is_kept_only_while_something_shows_it(phone, site):
    phone.start().photograph(jpeg=b"blurred").photograph(jpeg=b"sharp")
    assert stored_photos(site) == [b"sharp"]
    phone.record().photograph(jpeg=b"unwanted").do("discard")
    assert stored_photos(site) == [b"sharp"]
    phone.do("delete_match", match=phone.match.id)
    assert stored_photos(site) == []


def test_the_referee_asks_for_a_check_before_blaming(phone):
    phone.start().photograph(REVOKED, doubts={6: "2S"}).do("show_review").do("set_start", cell=0)
    assert "Check it first" in phone.text
    assert "with 2♥" not in phone.text
    assert "Boris answered A♠ with 2♥" in phone.do("confirm", cell=6).text


def test_the_starting_corner_is_remembered_with_the_deal(phone):
    phone.start().photograph().do("set_start", cell=0).record()
    assert phone.match.deals[0].start == (0, 0)
    phone.do("open_deal", match=phone.match.id, number=1).do("set_start", cell=11)
    assert phone.match.deals[0].start == (1, 5)
    assert phone.do("set_start", cell=3).match.deals[0].start == (1, 5)
