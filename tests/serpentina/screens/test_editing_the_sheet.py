"""Inserting, moving and removing deals."""

import pytest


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
    assert (phone.points, phone.draft) == ([1, 14, 2], None)


def test_a_deal_moves(phone):
    phone.start().enter(1, 2, 3).open_deal(3).do("ask", dialog="move", number=3, to=1)
    assert "Ana 4 → 5 Boris 2 → 1" in phone.text
    assert phone.tap("Move deal 3").points == [3, 1, 2]


@pytest.mark.parametrize(
    "taps",
    [
        ("Without the", "Points only"),
        ("Score", "Insert a forgotten"),
        ("Score", "+4", "Change the points"),
    ],
    ids=["record", "insert", "agree"],
)
def test_every_field_for_points_asks_about_an_unlikely_number(phone, taps):
    def submit(points):
        form = next(offer for offer in phone.page.offers if "points" in offer.fields)
        return phone.send(form.fields | {"points": points}, form.version)

    asked = phone.start().enter(4).tap(*taps).state.dialog
    assert "data-select" in phone.html
    assert "94 is far more than" in submit("94").text
    assert "95 is far more than" in submit("95").text
    assert (phone.state.dialog, phone.points) == (asked, [4])
    assert "+95" in submit("95").text or phone.points == [4, 95]
