"""Inserting, moving and removing deals, and taking back what was removed."""

import pytest

from serpentina.storage import devices
from tests.serpentina.phones import all_matches, stored_photos
from tests.tables import WRAPAROUND

SECRET = b"a photo that should be gone"


def test_a_forgotten_deal_is_inserted_after_a_preview(phone):
    phone.start().enter(1, 20, 300).tap("Score", "Insert a forgotten", "Next", points="7")
    phone.send(
        next(o for o in phone.page.offers if o.fields.get("to") == "2").fields, phone.page.version
    )
    assert (
        "2 Boris +7 3 Boris → Ana +20 4 Ana → Boris +300 Ana 301 → 21 Boris 20 → 307" in phone.text
    )
    assert phone.points == [1, 20, 300]
    assert phone.tap("Insert a deal").points == [1, 7, 20, 300]


def test_a_photographed_deal_can_be_inserted(phone):
    phone.start().enter(1, 2).photograph().tap("Insert as an earlier", "Insert a deal")
    assert (phone.points, phone.state.new) == ([1, 14, 2], None)


def test_a_deal_moves(phone):
    phone.start().enter(1, 2, 3).open_deal(3).do("ask", dialog="move", number=3, to=1)
    assert "Ana 4 → 5 Boris 2 → 1" in phone.text
    assert phone.tap("Move deal 3").points == [3, 1, 2]


def test_a_removed_deal_comes_back_to_its_place_with_its_photo(phone, database, wait):
    before = phone.start().enter(1).photograph().record().enter(3).match
    assert phone.open_deal(2).tap("Remove this deal", "Remove deal 2").points == [1, 3]
    wait(days=6)
    phone.enter(4).tap("Deal 2, removed: 14 points", "Bring the deal back")
    assert (phone.match.deals[:3], stored_photos(database)) == (before.deals, [b"a photo"])
    assert "Can be brought back" not in phone.text


def test_a_replaced_deal_comes_back(phone, other_phone):
    other_phone.join(phone.start()).photograph(WRAPAROUND, jpeg=b"theirs")
    before = phone.photograph().record().match
    other_phone.tap("Replace with")
    assert phone.tap("Score", "before it was changed", "Bring the deal back").match == before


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
    "taps", [("Delete the match", "Delete the match"), ("Undo the last", "Undo it", "Discard")]
)
def test_after_a_week_it_is_gone_from_the_file(phone, other_phone, database, wait, taps):
    phone.start().photograph(jpeg=SECRET * 20_000).record()
    other_phone.join(phone).open_deal(1)
    phone.tap("Score", *taps)
    wait(days=8)
    phone.do("dismiss")
    assert SECRET not in database.path.read_bytes()
    assert database.path.stat().st_size < 200_000
    assert (b"Boris" in database.path.read_bytes()) == ("Discard" in taps)


def test_a_device_that_no_longer_comes_is_forgotten_with_its_photo(phone, other_phone, wait):
    phone.photograph()
    wait(days=91)
    other_phone.do("dismiss")
    assert (phone.state, stored_photos(phone.database)) == (devices.DeviceState(), [])
