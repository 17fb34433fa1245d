from dataclasses import replace
from unittest.mock import AsyncMock

import numpy as np
import pytest

from tests.analyses import evidence_of
from vision import search
from vision.detector import Box
from vision.geometry import area, rectangle
from vision.networks import finished
from vision.opencv_picture import OpenCvPicture
from vision.reading import PhotoAnalysis, analyse_photo

PHOTO = OpenCvPicture(np.zeros((240, 320, 3), np.uint8))


@pytest.fixture
def analysed(monkeypatch):
    def done(*evidence):
        by_place = {one.quad.tobytes(): one for one in evidence}
        boxes = [Box(one.quad, 0.95) for one in evidence]
        monkeypatch.setattr(search, "detect", AsyncMock(return_value=boxes))
        looking = AsyncMock(side_effect=lambda quads: [by_place[q.tobytes()] for q in quads])
        monkeypatch.setattr(search.Recogniser, "evidence", looking)
        return finished(analyse_photo(PHOTO, networks=None))

    return done


def at(x):
    return rectangle(x, 120, 60, 90)


@pytest.mark.parametrize(
    ("index", "is_card", "kept"), [("5H", 0.5, False), ("5H", 0.95, True), ("noneH", 0.95, False)]
)
def test_a_sure_detector_does_not_overrule_a_face_or_an_index(index, is_card, kept, analysed):
    assert len(analysed(evidence_of(index, quad=at(160), is_card=is_card)).evidence) == kept


def test_of_two_cards_in_one_place_the_top_one_is_taken(analysed):
    lower, top = evidence_of("5H", quad=at(150), in_view=(1, 0)), evidence_of("6H", quad=at(160))
    assert [str(seen.card) for seen in analysed(lower, top).cards()] == ["6H"]


def test_a_foreign_deck_gives_no_cards_and_is_named(analysed):
    foreign = [replace(evidence_of("7H", quad=at(x)), kinds=np.eye(4)[2]) for x in (40, 110)]
    found = analysed(*foreign, evidence_of("8H", quad=at(180)))
    assert (found.cards(), found.refusal.code) == ([], "foreign_suits")
    assert len(analysed(foreign[0], evidence_of("8H", quad=at(180))).cards()) == 1


@pytest.mark.parametrize(
    ("shown", "is_taken"),
    [
        ({"index": "5H", "is_card": 0.1}, True),
        ({"index": "noneH", "in_view": (0.1, 0.1)}, True),
        ({"index": "KH", "other_end": "noneH", "is_card": 0.55}, True),
        ({"index": "5H", "other_end": "6H", "is_card": 0.1}, False),
        ({"index": "noneH"}, False),
    ],
    ids=["strange picture", "covered indices", "one index", "indices that differ", "a joker"],
)
def test_in_an_empty_cell_one_witness_makes_an_unsure_card(shown, is_taken, monkeypatch):
    one = evidence_of(**shown, quad=at(160))
    monkeypatch.setattr(search.Recogniser, "evidence", AsyncMock(return_value=[one]))
    looking = search.Search(PHOTO, networks=None)
    finished(looking.look_at([one.quad]))
    assert [seen.unsure for seen in PhotoAnalysis(looking.found, [], 1).cards()] == [
        True
    ] * is_taken


def test_two_halves_that_are_no_cards_are_tried_as_one(monkeypatch):
    def evidence(quads):
        return [evidence_of("10C", quad=quad, is_card=area(quad) > 5000) for quad in quads]

    halves = [Box(rectangle(160, y, 60, 50), 0.8) for y in (100, 140)]
    monkeypatch.setattr(search, "detect", AsyncMock(return_value=halves))
    monkeypatch.setattr(search.Recogniser, "evidence", AsyncMock(side_effect=evidence))
    (whole,) = finished(analyse_photo(PHOTO, networks=None)).evidence
    assert np.allclose(whole.quad, at(160), atol=0.01)
