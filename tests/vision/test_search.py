from dataclasses import replace
from unittest.mock import AsyncMock

import numpy as np
import pytest

from tests.surveys import glimpse_of
from vision import search
from vision.detector import Box
from vision.geometry import rectangle
from vision.networks import finished
from vision.opencv_picture import OpenCvPicture
from vision.reading import survey


@pytest.fixture
def surveyed(monkeypatch):
    def done(*glimpses):
        by_place = {glimpse.quad.tobytes(): glimpse for glimpse in glimpses}
        boxes = [Box(one.quad, 0.95) for one in glimpses]
        monkeypatch.setattr(search, "detect", AsyncMock(return_value=boxes))
        looking = AsyncMock(side_effect=lambda quads: [by_place[q.tobytes()] for q in quads])
        monkeypatch.setattr(search.Recogniser, "glimpses", looking)
        return finished(survey(OpenCvPicture(np.zeros((240, 320, 3), np.uint8)), networks=None))

    return done


def at(x):
    return rectangle(x, 120, 60, 90)


@pytest.mark.parametrize(
    ("index", "is_card", "kept"), [("5H", 0.5, False), ("5H", 0.95, True), ("noneH", 0.95, False)]
)
def test_a_sure_detector_does_not_overrule_a_face_or_an_index(index, is_card, kept, surveyed):
    assert len(surveyed(glimpse_of(index, quad=at(160), is_card=is_card)).glimpses) == kept


def test_of_two_cards_in_one_place_the_top_one_is_taken(surveyed):
    lower, top = glimpse_of("5H", quad=at(150), in_view=(1, 0)), glimpse_of("6H", quad=at(160))
    assert [str(seen.card) for seen in surveyed(lower, top).cards()] == ["6H"]


def test_a_foreign_deck_gives_no_cards_and_is_named(surveyed):
    foreign = [replace(glimpse_of("7H", quad=at(x)), kinds=np.eye(4)[2]) for x in (40, 110)]
    found = surveyed(*foreign, glimpse_of("8H", quad=at(180)))
    assert (found.cards(), found.refusal.code) == ([], "foreign_suits")
    assert len(surveyed(foreign[0], glimpse_of("8H", quad=at(180))).cards()) == 1
