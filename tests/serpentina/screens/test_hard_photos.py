"""Letters that the photo cannot settle, and photos that show no clear table."""

from dataclasses import replace

import pytest

from serpentina.words import Words
from tests.analyses import analysis_of
from tests.tables import EXAMPLE, EXAMPLE_CARDS
from vision.errors import LayoutProblem

TWO_VS = "VH VS 5D 2C 4C 6C / 7S 9S AD 8H 10H 3D"
ONE_V = "VC 10C 9D 2S 4S 6D / 7H 5S 3C 8D AS 2H"
FRENCH = "VD RD 9C 2D 4H 6S / 7D 5H 3S 8C 10S 2C"
NO_LEFT_END = "- JD 2C 8S 8D 8H / - 2D 4C 3S 5D KH"


def test_a_letter_is_asked_about_once_in_a_match(phone):
    assert phone.start().photograph(TWO_VS).draft.deal.unsure == [0, 1]
    phone.choose(0, "QH")
    assert (phone.cards[:2], phone.draft.deal.unsure) == (["QH", "QS"], [])
    phone.record().photograph(ONE_V)
    assert (phone.cards[0], phone.draft.deal.unsure) == ("QC", [])
    assert phone.do("discard").start("Cveta", "Dado").photograph(ONE_V).draft.deal.unsure == [0]


def test_a_later_photo_that_contradicts_the_letters_replaces_them(phone):
    phone.start().photograph(TWO_VS).choose(0, "QH").record().photograph(FRENCH)
    assert phone.cards[:2] == ["JD", "KD"]
    assert phone.record().photograph(ONE_V).cards[0] == "JC"


def test_the_player_chooses_the_missing_end_and_sees_that_part_of_the_photo(phone):
    assert "at one end of the table are missing" in phone.start().photograph(NO_LEFT_END).text
    layouts = [offer.fields["cards"] for offer in phone.page.offers if "cards" in offer.fields]
    assert sorted(cards.index("-") == 0 for cards in layouts) == [False, True]
    phone.do("lay_out", cards=NO_LEFT_END.replace("/ ", ""))
    assert 'class="cut-out"' in phone.html
    assert phone.draft.deal.spots[0].corners[0] == pytest.approx((5, 5), abs=2)
    assert phone.choose(0, "5H").choose(6, "5C").tap("Record 14").points == [14]


def test_the_player_chooses_the_twelve_that_count(phone):
    top, bottom = EXAMPLE.split(" / ")
    assert "more than one way" in phone.start().photograph(f"{top} AS / {bottom} AC").text
    phone.do("leave_out", stray=6).do("leave_out", stray=13)
    (layout,) = [offer for offer in phone.page.offers if "cards" in offer.fields]
    assert phone.send(layout.fields, layout.version).cards == EXAMPLE_CARDS
    assert "2 cards beside the table" in phone.text


def test_cards_in_no_rows_are_placed_one_tap_each_and_keep_their_doubts(phone):
    heap = " / ".join(" ".join(EXAMPLE_CARDS[at : at + 3]) for at in range(0, 12, 3))
    assert "do not lie in two rows" in phone.photograph(heap, doubts={3: "9S"}).text
    version = phone.tap("Place the cards myself").page.version
    for stray in range(12):
        phone.send({"do": "place_stray", "stray": stray}, version)
    assert (phone.cards, phone.draft.deal.open_doubts) == (EXAMPLE_CARDS, [3])


@pytest.mark.parametrize("button", ["Go back to the earlier table", "Discard"])
def test_after_refused_photos_one_tap_reaches_the_last_good_table(phone, button):
    good = phone.start().photograph().choose(3, "9S").draft.deal
    for _ in range(2):
        phone.photograph(NO_LEFT_END)
    for tap in [phone.hold(button), phone.hold(button)]:  # On a slow link, players tap again.
        assert tap().draft.deal == good


def test_a_card_that_lies_there_twice_is_named_and_its_copy_leaves_a_gap(phone):
    twice = [*EXAMPLE_CARDS[:9], EXAMPLE_CARDS[2], *EXAMPLE_CARDS[10:]]
    phone.start().photograph(f"{' '.join(twice[:6])} / {' '.join(twice[6:])}")
    assert "The 2♣ lies there twice" in phone.text
    (layout,) = [offer for offer in phone.page.offers if "cards" in offer.fields]
    phone.send(layout.fields, layout.version)
    assert phone.choose(9, EXAMPLE_CARDS[9]).cards == EXAMPLE_CARDS


@pytest.mark.parametrize("seen", ["-", "2C 3C"])
@pytest.mark.parametrize("fault", ["blurred", "cut_off_left", "foreign_suits", "unknown_design"])
def test_every_refusal_gives_its_cause_and_offers_a_retake_and_entry_by_hand(
    phone, fault, seen, monkeypatch
):
    analysis = replace(analysis_of(seen, {}), fault=LayoutProblem(fault))
    monkeypatch.setattr("tests.serpentina.phones.analysis_of", lambda *_: analysis)
    phone.start().photograph()
    assert Words()(f"error.{fault}") in phone.text
    assert "Retake</button>" in phone.html
    assert {"tap_in", "place_by_hand"} & {offer.fields["do"] for offer in phone.page.offers}
