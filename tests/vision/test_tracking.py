"""Following cards and adding up evidence, on made-up sightings."""

from dataclasses import replace

import numpy as np
import pytest

from scoring import parse_card, parse_table
from scoring.cards import Suit
from scoring.table import CELLS
from tests.tables import EXAMPLE
from vision.arrangement import layout_of, names_of, table_among, with_doubts_weighed
from vision.evidence import CardEvidence
from vision.geometry import rectangle
from vision.letters import ALPHABETS, GLYPHS
from vision.tracking import FORGOTTEN_AFTER, GONE_AFTER, Tracker

TABLE = parse_table(EXAMPLE)


def sighting(name, x=0, y=0, confidence=0.999, camera=(1, 0), **rivals):
    """A rival is given as `_5D=0.4`. The camera turns, zooms and shifts complex numbers."""
    corners = rectangle(100 * x, 140 * y, 90, 130) @ (1, 1j) * camera[0] + camera[1]
    index = np.full((len(Suit), len(GLYPHS) - 1), 1 - confidence - sum(rivals.values()))
    index /= index.size
    for text, chance in {f"_{name}": confidence, **rivals}.items():
        index["CDHS".index(text[-1]), GLYPHS.index(text[1:-1])] += chance
    quad = np.column_stack([corners.real, corners.imag])
    return CardEvidence(quad, 1, 0, index, np.full(4, 1 / 4))


def named(tracker, cells=()):
    return names_of(tracker.in_sight, list(cells), {}, ALPHABETS, 1)


def only_card(tracker):
    (seen,) = named(tracker).values()
    return str(seen.card), seen.unsure


def table(**options):
    return [sighting(TABLE[cell], cell.column, cell.row, **options) for cell in CELLS]


def after(*looks, step=0.5):
    tracker = Tracker()
    for number, look in enumerate(looks):
        tracker.update(look, number * step)
    return tracker


def test_a_hundred_looks_at_one_glare_are_one_look():
    (track,) = after(*([sighting("5H", confidence=0.7, _6H=0.25)] for _ in range(100))).tracks
    assert track.evidence.clarity == pytest.approx(0.7, abs=0.03)


def test_one_look_may_show_the_suit_and_another_the_rank():
    looks = [sighting("5H", confidence=0.6, _6H=0.39)], [sighting("5D", confidence=0.5, _5H=0.49)]
    assert only_card(after(*looks)) == ("5H", False)


def test_looks_that_all_doubt_the_rank_never_make_it_sure():
    looks = [sighting("5H", confidence=0.7, _6H=0.29)], [sighting("5H", confidence=0.7, _3H=0.29)]
    assert only_card(after(*looks)) == ("5H", True)


def test_looks_that_disagree_leave_a_doubt():
    looks = [sighting("5H", confidence=0.93, _6H=0.06)], [sighting("6H", confidence=0.95, _5H=0.04)]
    assert only_card(after(*looks)) == only_card(after(*looks, looks[1])) == ("6H", True)


def test_a_blurred_look_does_no_harm():
    looks = [sighting("5H")], [sighting("6H", confidence=0.3, _5H=0.2)]
    assert only_card(after(*looks)) == ("5H", False)


@pytest.mark.parametrize("order", [1, -1])
def test_a_look_that_is_hardly_sure_of_a_card_does_not_decide_its_name(order):
    half_covered = replace(sighting("8H"), is_card=0.6)
    looks = [[half_covered], [sighting("5H", confidence=0.7, _8H=0.29)]][::order]
    assert only_card(after(*looks)) == ("5H", True)


def test_touching_cards_are_not_neighbours_of_the_next_but_one():
    row = [sighting(name, 0.8 * at) for at, name in enumerate(["5H", "JD", "2C"])]
    beside = layout_of(named(after(row, row)), [], 1).beside
    assert {str(card): len(others) for card, others in beside.items()} == {
        "5H": 1,
        "JD": 2,
        "2C": 1,
    }


def test_a_letter_s_meaning_is_not_fixed_by_an_earlier_look():
    tracker = after([sighting("VH"), sighting("RS", 2)], [sighting("VH"), sighting("HS", 4)])
    assert {str(seen.card) for seen in named(tracker).values()} == {"QH", "KS"}


def test_another_card_in_the_same_place_is_not_blended_with_the_first():
    first = [sighting("5H")]
    tracker = after(first, first, [sighting("9C", confidence=0.7, _8C=0.29)])
    assert (*only_card(tracker), tracker.in_sight[0].since) == ("9C", True, 1)


def test_a_card_that_was_long_gone_lends_no_certainty():
    looks = [sighting("5H")], [], [sighting("5H", confidence=0.6, _6H=0.39)]
    assert only_card(after(looks[0], *looks, step=GONE_AFTER * 0.9)) == ("5H", True)


def test_a_card_rests_only_after_it_has_stopped():
    tracker = after(*([sighting("5H", x=0.5 * step)] for step in range(4)))
    tracker.hold(1.6, lambda quad: True)
    tracker.hold(2.0, lambda quad: False)
    assert not tracker.tracks[0].has_rested
    tracker.hold(2.2, lambda quad: True)
    assert tracker.tracks[0].has_rested


def test_an_open_card_arrives_when_it_is_played_and_a_tidied_one_does_not_again():
    before = [sighting("5H", 0, 3), sighting("9C", 2, 0)]
    names = named(after(before, before, [sighting("5H", 0, 0), sighting("9C", 2.5, 0)]))
    assert {str(seen.card): track.since for track, seen in names.items()} == {"5H": 1, "9C": 0}


@pytest.mark.parametrize("camera", [(1, 100), (1.2 * np.exp(0.3j), 200 - 90j), (1j, 900)])
def test_a_bumped_camera_takes_all_cards_along_even_hidden_ones(camera):
    moved = table(camera=camera)
    tracker = after(table(), table(), moved[:7], moved)
    assert [(track.since, track.has_rested) for track in tracker.tracks] == [(0, True)] * 12


def test_cards_out_of_sight_are_forgotten():
    assert len(after(table(), table(), []).tracks) == 12
    assert after(table(), table(), *[[]] * (2 * FORGOTTEN_AFTER)).tracks == []


def described(tracker):
    cells, gaps = table_among(tracker.in_sight)
    return layout_of(named(tracker, cells), cells, 0.5), gaps


def test_a_table_counts_once_all_its_cards_rest():
    assert described(after(table()[:11], table()))[0].table is None
    layout, _ = described(after(table(), table()))
    assert (layout.table, len(layout.plays())) == (TABLE, 12)


@pytest.mark.parametrize("column", [2, 5])
def test_open_cards_do_not_finish_a_table(column):
    laid = [seen for seen, cell in zip(table(), CELLS, strict=True) if cell.column < 5]
    cards = [*laid, sighting("8H", column, -1.2), sighting("KH", column, 2.2)]
    layout, gaps = described(after(cards, cards))
    assert (layout.table, len(layout.plays()), bool(gaps)) == (None, 10, True)


@pytest.mark.parametrize(("confidence", "name"), [(0.6, "5C"), (0.95, "6C")])
def test_the_duty_to_follow_settles_a_doubt_and_leaves_a_clear_card_alone(confidence, name):
    cards = table()  # As a 6C, the answer to the 5H would be a revoke.
    cards[6] = sighting("6C", 0, 1, confidence, _5C=0.999 - confidence)
    tracker = after(cards, cards)
    cells, _ = table_among(tracker.in_sight)
    assert with_doubts_weighed(named(tracker), cells, (0, 0), ())[cells[6]].card == parse_card(name)
