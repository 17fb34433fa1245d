"""Following cards and adding up evidence, on made-up sightings."""

import numpy as np
import pytest

from scoring import parse_card, parse_table
from scoring.table import CELLS
from tests.tables import EXAMPLE
from vision import SeenCard
from vision.arrangement import layout_of, table_among
from vision.geometry import rectangle
from vision.tracking import FORGOTTEN_AFTER, GONE_AFTER, Tracker

TABLE = parse_table(EXAMPLE)


def sighting(name, x=0, y=0, confidence=0.99, camera=(1, 0), **rivals):
    """A rival is given as `_5D=0.4`. The camera turns, zooms and shifts complex numbers."""
    corners = rectangle(100 * x, 140 * y, 90, 130) @ (1, 1j) * camera[0] + camera[1]
    rivals = rivals or {"_AS": 0}
    runners_up = tuple((parse_card(rival[1:]), chance) for rival, chance in rivals.items())
    points = tuple(zip(corners.real, corners.imag, strict=True))
    return SeenCard(parse_card(str(name)), confidence, runners_up, points)


def table(**options):
    return [sighting(TABLE[cell], cell.column, cell.row, **options) for cell in CELLS]


def after(*looks, step=0.5):
    tracker = Tracker()
    for number, look in enumerate(looks):
        tracker.update(look, number * step)
    return tracker


def test_a_hundred_looks_at_one_glare_are_one_look():
    (track,) = after(*[[sighting("5H", confidence=0.7, _6H=0.25)]] * 100).tracks
    assert track.seen.confidence == pytest.approx(0.7)


def test_looks_with_different_doubts_add_up():
    looks = [sighting("5H", confidence=0.6, _6H=0.39)], [sighting("5D", confidence=0.5, _5H=0.49)]
    (track,) = after(*looks).tracks
    assert (str(track.card), track.seen.unsure) == ("5H", False)


def test_a_blurred_look_does_no_harm():
    (track,) = after([sighting("5H")], [sighting("6H", confidence=0.3, _5H=0.2)]).tracks
    assert (str(track.card), track.seen.unsure) == ("5H", False)


def test_a_card_that_owes_its_name_to_a_neighbour_keeps_it_and_is_unsure():
    (track,) = after([sighting("5H", confidence=0.1, _6H=0.85)]).tracks
    assert (str(track.card), track.seen.unsure) == ("5H", True)


def test_another_card_in_the_same_place_is_not_blended_with_the_first():
    first = [sighting("5H")]
    (track,) = after(first, first, [sighting("9C", confidence=0.7, _8C=0.29)]).in_sight
    assert (str(track.card), track.seen.unsure, track.since) == ("9C", True, 1)


def test_a_card_that_was_long_gone_lends_no_certainty():
    looks = [sighting("5H")], [], [sighting("5H", confidence=0.6, _6H=0.39)]
    assert after(looks[0], *looks, step=GONE_AFTER * 0.9).in_sight[0].seen.unsure


def test_a_card_rests_only_after_it_has_stopped():
    tracker = after(*([sighting("5H", x=0.5 * step)] for step in range(4)))
    tracker.hold(1.6, lambda quad: True)
    tracker.hold(2.0, lambda quad: False)
    assert not tracker.tracks[0].has_rested
    tracker.hold(2.2, lambda quad: True)
    assert tracker.tracks[0].has_rested


def test_an_open_card_arrives_when_it_is_played_and_a_tidied_one_does_not_again():
    before = [sighting("5H", 0, 3), sighting("9C", 2, 0)]
    tracks = after(before, before, [sighting("5H", 0, 0), sighting("9C", 2.5, 0)]).tracks
    assert {str(track.card): track.since for track in tracks} == {"5H": 1, "9C": 0}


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
    return layout_of(tracker.tracks, cells, 0.5), gaps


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
