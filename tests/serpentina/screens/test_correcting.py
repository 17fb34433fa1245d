import re

import pytest

from scoring import Rank, parse_card
from tests.serpentina.phones import naming, stored_photos
from tests.tables import EXAMPLE_CARDS, REVOKED
from vision import SeenCard
from vision.doubt import other_ranks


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


def test_twelve_taps_from_one_screen_enter_a_deal_and_invent_no_suit(phone):
    version = phone.start().do("tap_in").page.version
    for card in EXAMPLE_CARDS:
        phone.send({"do": "press", "rank": naming(card)["rank"]}, version)
    assert str(phone.tap("Record 14").match.deal(1).table) == "5 J 2 8 8 8 / 5 2 4 3 5 K"


def test_a_fifth_card_of_one_rank_is_refused(phone):
    phone.do("tap_in")
    for _ in range(5):
        phone.do("press", rank="8")
    assert "four cards of each rank, but 8 is there 5 times" in phone.text
    assert phone.cards[:5] == ["8", "8", "8", "8", None]


@pytest.mark.parametrize(
    ("keys", "card"),
    [
        ([{"rank": "4"}], "4D"),
        ([{"suit": "S"}], "JS"),
        ([{"rank": "8"}], "8"),  # The 8♦ lies elsewhere.
        ([{"rank": "8"}, {"suit": "C"}], "8C"),
    ],
)
def test_a_rank_or_a_suit_changes_only_that_card(phone, keys, card):
    phone.photograph().do("select", cell=1)
    for key in keys:
        if phone.state.editor.selected is None:
            phone.do("select", cell=1)
        phone.do("press", **key)
    assert phone.cards == ["5H", card, *EXAMPLE_CARDS[2:]]


def test_a_suit_that_makes_a_card_that_lies_elsewhere_moves_it(phone):
    text = phone.photograph().do("select", cell=3).do("press", suit="H").text
    assert "has moved. What lies here?" in text


def typing(phone, text):
    """Key by key, as the page sends it. A line break is Enter."""
    version = phone.page.version
    for line in text.split("\n"):
        for end in range(1, len(line) + 1):
            phone.send({"do": "type_cards", "text": line[:end]}, version)
        phone.send({"do": "type_cards", "text": line, "is_finished": True}, version)
    return phone


@pytest.mark.parametrize("gap", [" ", "\n", ", "])
def test_cards_typed_into_the_board_keep_their_own_suits(phone, gap):
    cards = "9h 2s 7d kc 4h 6s 3d qc 8h as jd 5c".split()
    assert typing(phone.do("tap_in"), gap.join(cards)).cards == list(map(str.upper, cards))
    assert (phone.state.editor.selected, phone.state.notice) == (None, None)


def test_the_board_takes_words_and_ranks_and_undo_takes_back_the_whole_text(phone):
    typing(phone.photograph().do("select", cell=1), "dečko herc, pik dama 10")
    assert phone.cards == ["5H", "JH", "QS", "10", *EXAMPLE_CARDS[4:]]
    assert phone.do("undo").cards == EXAMPLE_CARDS


def test_a_whole_table_replaces_the_board_from_any_cell(phone):
    phone.photograph().do("select", cell=7)
    phone.do("type_cards", text=REVOKED.replace(" / ", "\r\n"), is_finished=True)
    assert str(phone.draft.deal.table) == REVOKED


@pytest.mark.parametrize(
    ("text", "told", "placed"),
    [
        ("5h <b> 2c", "“<b>” is not a card", 1),
        ("5h 2c 5h", "Given more often: 5H", 2),
        ("5 J 2 8 8 / 8 5 2 4 3 5 K", "row 1 has 5", 0),
        ("5 J 2 8 8 8 5 2 4 3 5 K 9", "this one has 13", 0),
    ],
)
def test_a_typing_mistake_is_named_and_places_no_doubtful_card(phone, text, told, placed):
    assert told in typing(phone.do("tap_in"), text).text
    assert 12 - phone.cards.count(None) == placed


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
    assert phone.tap("Bring back").draft.deal == deal


@pytest.mark.parametrize("arrives_first", [True, False])
@pytest.mark.parametrize("is_retake", [True, False])
def test_a_dropped_photo_stays_dropped(phone, arrives_first, is_retake):
    before = phone.photograph(REVOKED).draft.deal if is_retake else None
    arrive = phone.hold_photo(id="upload")
    if arrives_first:
        arrive()
    phone.do("drop_photo", upload="upload")
    assert ((draft := arrive().draft) and draft.deal) == before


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


def test_other_rules_totals_are_shown_only_on_request(phone):
    before, _, folded = phone.photograph().html.partition("<details")
    assert ("Every run" in before, "Every run</span><b>18" in folded) == (False, True)


def test_a_scored_deal_is_counted_up_and_outlined(phone):
    assert "+2 2 Pair 8 8 +2 4 Pair 8 8 +2 6 Run of 4 2 3 4 5 +4 10" in phone.photograph().text
    left_pair, *others = re.findall(r'style="--step: \d" d="(.*?)"', phone.html)
    xs, ys = zip(
        *(map(float, point.split()) for point in re.split("[ML]", left_pair)[1:]), strict=True
    )
    assert [round(edge) for edge in (min(xs), max(xs), min(ys), max(ys))] == [0, 1, 0, 2]
    assert len(others) == 4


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


def test_a_correction_can_be_typed_back_to_the_recorded_card(phone):
    phone.start().photograph().record().open_deal(1).choose(3, "9S").do("select", cell=3)
    assert (typing(phone, "8s").cards, phone.state.notice) == (EXAMPLE_CARDS, None)


def test_dropping_a_photo_undoes_no_correction_from_another_phone(phone, other_phone):
    other_phone.join(phone.start().photograph(id="upload")).choose(3, "9S")
    assert phone.do("drop_photo", upload="upload").cards[3] == "9S"
