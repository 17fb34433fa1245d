"""A refused photo is given its true cause."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.pictures import example, outline, repainted, with_copy, without
from vision import NoTableError, read_cards, read_table
from vision.diagnosis import _has_other_inks


def cause(photo):
    with pytest.raises(NoTableError) as caught:
        read_table(photo)
    return caught.value


@pytest.mark.parametrize(
    ("code", "spoil"),
    [
        ("blurred", lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 14)),
        (
            "blurred",
            lambda pixels: cv2.convertScaleAbs(cv2.GaussianBlur(pixels, (0, 0), 14), beta=70),
        ),
        ("too_bright", lambda pixels: cv2.convertScaleAbs(cv2.blur(pixels, (5, 5)), beta=205)),
        ("too_dark", lambda pixels: pixels // 128),
        ("too_far", lambda pixels: cv2.resize(pixels, None, fx=0.07, fy=0.07)),
    ],
)
def test_a_bad_picture_is_not_blamed_on_the_deck(code, spoil):
    assert cause(spoil(np.asarray(example()))).code == code


@pytest.mark.parametrize(
    ("side", "quarters"), [("left", 0), ("bottom", 1), ("right", 2), ("top", 3)]
)
def test_a_cut_off_end_is_named_by_its_side(side, quarters):
    edge = min(outline(cell)[:, 0].max() for cell in (0, 6)) - 30
    cut = np.asarray(example())[:, round(edge) :]
    assert cause(np.rot90(cut, quarters).copy()).code == f"cut_off_{side}"


def test_a_bare_table_has_no_cards():
    assert cause(without(*range(12))).code == "no_cards"


def test_white_boxes_with_text_are_no_cards():
    page = Image.new("RGB", (800, 1600), "tan")
    pen = ImageDraw.Draw(page)
    for top in (200, 600, 1000):
        pen.rounded_rectangle((40, top, 500, top + 300), 30, "white")
        pen.text((70, top + 30), "Shall we play\nat 8?", "black", ImageFont.load_default(40))
    assert cause(page).code == "no_cards"


@pytest.mark.parametrize(("ink", "code"), [("green", "foreign_suits"), ("black", "unknown_design")])
def test_the_deck_is_blamed_when_its_cards_are_seen_clearly(ink, code):
    face = Image.new("RGB", (200, 290), "white")
    pen = ImageDraw.Draw(face)
    for x, y in np.mgrid[65:136:70, 60:231:85].reshape(2, -1).T.tolist():
        pen.regular_polygon((x, y, 30), 5, fill=ink, outline="black")
    photo = repainted(face)
    assert (cause(photo).code, read_cards(photo)) == (code, ())


def test_a_card_that_lies_there_twice_is_named():
    error = cause(with_copy(2, onto=9))
    assert (error.code, error.facts) == ("card_twice", {"card": "2♣"})


@pytest.mark.parametrize(
    ("greens", "is_foreign"), [([2] * 12, True), ([40] * 6 + [0] * 6, False), ([2], True)]
)
def test_a_little_green_on_most_cards_is_foreign_but_not_much_on_half(greens, is_foreign):
    faces = np.full((len(greens), 100, 10, 3), 255.0)
    for face, rows in zip(faces, greens, strict=True):
        face[:rows] = 0, 160, 0
    assert _has_other_inks(faces) == is_foreign
