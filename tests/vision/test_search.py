from dataclasses import replace
from unittest.mock import AsyncMock

import numpy as np
import pytest

from tests.analyses import evidence_of
from vision.detector import SIDE, Box
from vision.geometry import rectangle
from vision.inference import Inference
from vision.networks import finished
from vision.opencv_picture import OpenCvPicture
from vision.recognition import Recogniser
from vision.search import Search

PHOTO = OpenCvPicture(np.zeros((480, 640, 3), np.uint8))


@pytest.fixture
def searched(monkeypatch):
    def search(*detected, in_gaps=None):
        """`detected` are pairs of a box's score and its evidence."""
        by_place = {card.quad.tobytes(): card for _, card in detected}

        def evidence(boxes):
            return [by_place.get(b.quad.tobytes()) or replace(in_gaps, quad=b.quad) for b in boxes]

        boxes = [Box(card.quad, score) for score, card in detected]
        monkeypatch.setattr(Inference, "detect", AsyncMock(return_value=boxes))
        monkeypatch.setattr(Inference, "detect_within", AsyncMock(return_value=[]))
        monkeypatch.setattr(Recogniser, "evidence", AsyncMock(side_effect=evidence))
        found = Search(Inference(PHOTO, networks=None))
        finished(found.find_cards())
        finished(found.find_tables())
        return found

    return search


def at(x, y=120):
    return rectangle(x, y, 60, 87)


def illegible(quad, is_card):
    card = evidence_of("5H", quad=quad, is_card=is_card)
    return replace(card, index=np.full_like(card.index, 1 / card.index.size))


def test_of_two_cards_in_one_place_the_clearer_is_taken(searched):
    lower, top = evidence_of("5H", "7H", quad=at(150)), evidence_of("6H", quad=at(160))
    assert searched((0.9, lower), (0.9, top)).cards == [top]


def test_of_two_clear_cards_in_one_place_the_better_box_is_taken(searched):
    part, whole = evidence_of("6H", quad=at(150)), evidence_of("6H", quad=at(160))
    assert searched((0.4, part), (0.9, whole)).cards == [whole]


def test_what_looks_like_a_card_but_is_none_of_ours_is_kept_apart(searched):
    foreign = replace(evidence_of("7H", quad=at(100), is_card=0), is_foreign=1)
    clutter = evidence_of("7H", quad=at(200), is_card=0)
    found = searched((0.7, foreign), (0.7, clutter))
    assert (found.cards, found.unread) == ([], [foreign])


@pytest.mark.parametrize(("is_card", "count"), [(0.9, 12), (0.05, 11)])
def test_an_illegible_card_is_taken_only_in_an_empty_cell(is_card, count, searched):
    places = [at(100 + 70 * x, 120 + 100 * y) for y in range(2) for x in range(6)]
    cards = [(0.9, evidence_of("5H", quad=quad)) for quad in places[:3] + places[4:]]
    stray = (0.9, illegible(at(300, 400), is_card))
    assert len(searched(*cards, stray, in_gaps=illegible(at(0), is_card)).cards) == count


@pytest.mark.parametrize("side", [SIDE // 2, SIDE, 2 * SIDE])
def test_a_card_is_found_at_whichever_size_the_detector_sees_it(side, monkeypatch):
    card = evidence_of("5H", quad=at(300))
    detect = AsyncMock(side_effect=lambda tried: [Box(card.quad, 0.9)] * (tried == side))
    monkeypatch.setattr(Inference, "detect", detect)
    monkeypatch.setattr(Recogniser, "evidence", AsyncMock(side_effect=lambda b: [card] * len(b)))
    search = Search(Inference(PHOTO, networks=None))
    finished(search.find_cards())
    assert search.cards == [card]
