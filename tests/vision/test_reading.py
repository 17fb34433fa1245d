"""The shipped networks, on the rendered example. benchmarks/ measures them on real photos."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.pictures import EXAMPLE_PHOTO, blurred, example, names, saved, with_stray, without
from tests.tables import EXAMPLE_CARDS, EXAMPLE_ROWS
from vision import NoTableError, read_cards, read_table
from vision.geometry import UNIT_SQUARE, homography
from vision.photo import open_photo
from vision.reading import table_in
from vision.runtime import SHIPPED, OnnxNetworks

TURNED_ROUND = [row[::-1] for row in EXAMPLE_ROWS[::-1]]


def test_the_example_is_read_without_doubt():
    reading = read_table(EXAMPLE_PHOTO)
    assert (names(reading), reading.unsure, reading.strays) == (EXAMPLE_ROWS, (), ())
    assert all(len(seen.runners_up) == 4 for seen in reading.cells)


@pytest.mark.parametrize(
    ("degrees", "rows"),
    [(30, EXAMPLE_ROWS), (-90, EXAMPLE_ROWS), (90, TURNED_ROUND), (180, TURNED_ROUND)],
)
def test_rows_lie_as_in_the_photo_however_the_phone_was_held(degrees, rows):
    turned = example().rotate(degrees, Image.Resampling.BILINEAR, expand=True)
    assert names(read_table(saved(turned))) == rows


def test_a_mirror_image_is_read_as_it_lies():
    reading = read_table(saved(example().transpose(Image.Transpose.FLIP_LEFT_RIGHT)))
    assert (names(reading), reading.unsure) == ([row[::-1] for row in EXAMPLE_ROWS], ())


@pytest.mark.parametrize("cells", [(0, 6), (5, 11)])
def test_a_missing_end_is_named_as_the_cause(cells):
    with pytest.raises(NoTableError, match="end_missing"):
        read_table(saved(without(*cells)))


def test_a_view_from_a_chair():
    image = example()
    slanted = np.array([[0.12, 0.25], [0.88, 0.25], [1.08, 0.85], [-0.08, 0.85]]) * image.size
    view = homography(UNIT_SQUARE * image.size, slanted)
    pixels = cv2.warpPerspective(np.asarray(image), view, image.size)
    assert names(read_table(saved(Image.fromarray(pixels)))) == EXAMPLE_ROWS


def test_a_table_that_fills_a_third_of_the_frame():
    wide = Image.new("RGB", (5000, 3750), example().getpixel((20, 20)))
    wide.paste(example(), (2200, 900))
    assert names(read_table(saved(wide))) == EXAMPLE_ROWS


@pytest.mark.parametrize("cells", [(0,), (8,), (3, 11)])
def test_missing_cards_shift_nothing_and_give_no_table(cells):
    reading = read_table(saved(without(*cells)))
    expected = [None if cell in cells else card for cell, card in enumerate(EXAMPLE_CARDS)]
    assert (names(reading), reading.table) == ([expected[:6], expected[6:]], None)


def test_a_stray_card_is_reported_and_fills_no_gap():
    reading = read_table(saved(with_stray(without(1), 1)))
    assert [str(seen.card) for seen in reading.strays] == ["JD"]
    assert reading.cells[1] is None


def test_a_card_that_cannot_be_made_out_is_not_trusted():
    seen = read_table(saved(blurred(3, 22))).cells[3]
    assert seen is None or seen.unsure


def test_half_a_table_is_refused_but_its_cards_are_listed():
    photo = saved(without(*range(6)))
    with pytest.raises(NoTableError) as caught:
        read_table(photo)
    assert caught.value.facts == {"count": 6}
    assert {str(seen.card) for seen in read_cards(photo)} == set(EXAMPLE_ROWS[1])


def test_an_empty_table_has_no_cards():
    assert read_cards(saved(without(*range(12)))) == ()


def test_photos_read_at_once_from_a_cold_start():
    networks = OnnxNetworks()
    with ThreadPoolExecutor() as pool:
        readings = pool.map(lambda _: table_in(open_photo(EXAMPLE_PHOTO), networks), range(3))
    assert list(map(names, readings)) == [EXAMPLE_ROWS] * 3


def test_the_weights_stay_within_8_megabytes():
    assert 1e6 < sum(file.stat().st_size for file in SHIPPED.glob("*.onnx")) <= 8e6
