"""Programs written against a release must keep working: these lists only ever grow."""

import subprocess
import sys
from inspect import signature

import pytest

import scoring
import serpentina
import vision

FUNCTIONS = {
    scoring.parse_card: ["text"],
    scoring.parse_table: ["text"],
    scoring.score: ["table", "runs"],
    scoring.review: ["table", "runs", "start"],
    scoring.parse_cards: ["text"],
    scoring.parse_view: ["text"],
    scoring.split: ["cards", "runs", "seed"],
    scoring.advise: ["view", "runs", "seed"],
    vision.read_table: ["source"],
    vision.read_cards: ["source"],
    vision.watch: ["film", "runs", "fps", "progress"],
}
ATTRIBUTES = {
    scoring.Card: "rank suit pretty",
    scoring.Table: "cards rows",
    scoring.Score: "total runs combinations near_misses",
    scoring.Combination: "kind cards cells points wraparound",
    scoring.NearMiss: "reason cards cells",
    scoring.Review: "total par revokes turning_points best_table",
    scoring.View: "hidden open their_open played role",
    scoring.Advice: "role card options",
    scoring.CardOption: "card expected",
    scoring.Split: "give show hide expected",
    scoring.Runs: "SHEET EVERY STRAIGHT",
    scoring.Rank: "ACE TEN JACK QUEEN KING",
    scoring.Suit: "CLUBS DIAMONDS HEARTS SPADES",
    vision.Reading: "cells strays rows table unsure",
    vision.SeenCard: "card confidence runners_up corners unsure",
    vision.WatchedDeal: "number at table reading start played doubts",
}
ERRORS = [scoring.TableError, vision.PhotoError, vision.NoTableError, vision.FilmError]


def test_every_public_name_is_listed_here():
    listed = {thing.__name__ for thing in (*FUNCTIONS, *ATTRIBUTES, *ERRORS)}
    assert listed == {*scoring.__all__, *vision.__all__}


def test_arguments_and_attributes_stay():
    for function, arguments in FUNCTIONS.items():
        assert list(signature(function).parameters)[: len(arguments)] == arguments
    for kind, names in ATTRIBUTES.items():
        assert set(names.split()) <= {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
    assert all(issubclass(error, ValueError) for error in ERRORS)


def test_serpentina_offers_every_public_name():
    public = {name: getattr(one, name) for one in (scoring, vision) for name in one.__all__}
    assert {name: getattr(serpentina, name) for name in serpentina.__all__} == public
    assert {*public} <= {*dir(serpentina)}
    with pytest.raises(AttributeError, match="'serpentina' has no attribute 'errors'"):
        serpentina.errors  # noqa: B018


def test_image_libraries_load_only_when_a_name_needs_them():
    program = """
import sys
from serpentina import parse_table, score
print(score(parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH")).total)
print(sorted({"PIL", "cv2", "numpy", "onnxruntime", "vision"} & {*sys.modules}))
from serpentina import read_table
print("vision" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["14", "[]", "True"]
