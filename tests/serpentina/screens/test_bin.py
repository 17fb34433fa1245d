"""What is deleted lies in one bin, until a player deletes it for good."""

import pytest

from serpentina.storage import drafts
from tests.serpentina.phones import Phone, all_matches, stored_photos
from tests.tables import EXAMPLE, REVOKED, WRAPAROUND

SECRET = b"a photo that should be gone"


def test_a_removed_deal_comes_back_to_its_place_with_its_photo(phone, database):
    before = phone.start().enter(1).photograph().record().enter(3).match
    assert phone.remove(2).points == [1, 3]
    assert "Deal 2, removed 14 points" in phone.enter(4).tap("in the bin: 1").text
    phone.tap("Bring back", "Bring the deal back")
    assert (phone.match.deals[:3], stored_photos(database)) == (before.deals, [b"a photo"])
    assert "The bin is empty" in phone.open_bin().text


def test_a_replaced_deal_comes_back(phone, other_phone):
    arrive = other_phone.join(phone.start()).hold_photo(WRAPAROUND, jpeg=b"theirs")
    before = phone.photograph().record().match
    arrive().tap("Replace with")
    assert "Deal 1, before it was changed 14 points" in phone.open_bin().text
    assert phone.tap("Bring back", "Bring the deal back").match == before


def test_a_deleted_match_comes_back_from_either_phone(phone, other_phone, database):
    before = phone.start().photograph().record().match
    other_phone.join(phone)
    for one in (phone, other_phone):
        phone.tap("Score", "Delete the match", "Delete the match")
        assert all_matches(database) == []
        assert "The match was deleted" in other_phone.text
        one.tap("Bring back")
        assert all_matches(database) == [before]


@pytest.mark.parametrize(
    "taps",
    [
        ("Delete the match", "Delete the match"),
        ("Undo the last", "Undo it", "Discard"),
        ("+14", "Remove this deal", "Remove deal 1"),
    ],
)
def test_delete_for_good_takes_it_out_of_the_file(phone, other_phone, database, taps):
    phone.start().photograph(jpeg=SECRET * 20_000).record()
    other_phone.join(phone).open_deal(1)
    phone.tap("Score", *taps).open_bin().tap("Delete for good", "Delete for good")
    content = database.path.read_bytes()
    assert "The bin is empty" in phone.text
    assert (SECRET in content, b"candidates" in content) == (False, False)
    assert len(content) < 200_000
    assert (b"Boris" in content) == ("Delete the match" not in taps)


def test_emptying_the_bin_spares_what_came_into_it_meanwhile(phone, other_phone):
    phone.start().enter(1, 2).remove(1).remove(1)
    erase = phone.open_bin().tap("Delete all of these").hold("Delete for good")
    other_phone.start("Cveta", "Dado").do("delete_match")
    assert "nothing was done" in erase().text
    assert "3 items" in phone.tap("Close", "Delete all of these").text
    assert "The bin is empty" in phone.tap("Delete for good").text


def test_nothing_is_erased_by_the_clock(phone, other_phone, database, wait):
    other_phone.photograph(REVOKED, jpeg=b"open")
    phone.start("Cveta", "Dado").do("delete_match").start().enter(1, 2).remove(1).tap("Play")
    phone.photograph(jpeg=b"discarded").do("discard").photograph(WRAPAROUND, jpeg=b"waiting")

    def everything():
        in_bin = Phone(database).open_bin().text
        return in_bin, phone.draft, other_phone.draft, stored_photos(database)

    before = everything()
    wait(days=400)
    phone.do("dismiss")
    assert everything() == before
    assert (before[0].count("Bring back"), len(before[3])) == (3, 3)


def test_only_the_count_bounds_the_discarded_tables(phone, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DISCARDED", 2)
    for table in (EXAMPLE, WRAPAROUND, REVOKED):
        phone.photograph(table, jpeg=table.encode()).do("discard")
    assert stored_photos(phone.database) == sorted([WRAPAROUND.encode(), REVOKED.encode()])
    assert "the last 2 are kept" in phone.open_bin().text
