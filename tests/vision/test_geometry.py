"""OpenCV is the witness for what `vision` works out without it."""

import cv2
import numpy as np
import pytest

from tests.pictures import EXAMPLE_PHOTO
from tests.tables import EXAMPLE
from vision.crops import CORNER_FRAME, FACE_FRAME, INDEX_VIEW, LETTER_VIEW
from vision.geometry import area, homography, project, rectangle, shared_area
from vision.numpy_picture import NumpyPicture
from vision.photo import open_photo
from vision.reading import table_in
from vision.runtime import SHIPPED_NETWORKS


def quads(count, size=1):
    chance = np.random.default_rng(0)
    x, y, width, height, angle = chance.uniform(1, 3, (5, count))
    bent = rectangle(x, y, width, height, 3 * angle) + chance.uniform(-0.1, 0.1, (count, 4, 2))
    return (bent * size).astype(np.float32)


@pytest.fixture(scope="module")
def both():
    theirs = open_photo(EXAMPLE_PHOTO)
    return NumpyPicture(cv2.cvtColor(theirs.pixels, cv2.COLOR_RGB2RGBA)), theirs


def test_areas_in_either_direction():
    for first, second in quads(400).reshape(-1, 2, 4, 2):
        assert area(first[::-1]) == pytest.approx(cv2.contourArea(first))
        expected = pytest.approx(cv2.intersectConvexConvex(first, second)[0], abs=1e-4)
        assert shared_area(first, second) == expected == shared_area(first, second[::-1])
        assert shared_area(first, first) == pytest.approx(area(first))


def test_a_homography_takes_corners_to_corners():
    for first, second in quads(100, 500).reshape(-1, 2, 4, 2):
        assert np.allclose(project(homography(first, second), first), second, atol=0.01)


@pytest.mark.parametrize("frame", [CORNER_FRAME, FACE_FRAME, INDEX_VIEW.frame, LETTER_VIEW.frame])
def test_numpy_cuts_the_same_crops_even_past_the_edge(frame, both):
    for quad in [*quads(6, 30), *quads(6, 150), *quads(6, 500)]:
        ours, theirs = (frame.cut(picture, quad).astype(int) for picture in both)
        assert np.abs(ours - theirs).max() <= 4


@pytest.mark.parametrize("size", [(320, 240), (512, 384), (97, 301)])
def test_numpy_shrinks_alike(size, both):
    ours, theirs = (picture.part(1, 2, 1200, 903).shrunk(size).rgb.astype(int) for picture in both)
    assert np.abs(ours - theirs).max() <= 1


def test_the_table_is_read_without_opencv(both):
    assert str(table_in(both[0], SHIPPED_NETWORKS).table) == EXAMPLE
