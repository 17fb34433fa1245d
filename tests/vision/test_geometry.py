"""OpenCV is the witness for what `vision` works out without it."""

import cv2
import numpy as np
import pytest

from vision.geometry import area, homography, project, rectangle, shared_area


def quads(count, size=1):
    chance = np.random.default_rng(0)
    x, y, width, height, angle = chance.uniform(1, 3, (5, count))
    bent = rectangle(x, y, width, height, 3 * angle) + chance.uniform(-0.1, 0.1, (count, 4, 2))
    return (bent * size).astype(np.float32)


def test_areas_in_either_direction():
    for first, second in quads(400).reshape(-1, 2, 4, 2):
        assert area(first[::-1]) == pytest.approx(cv2.contourArea(first))
        expected = pytest.approx(cv2.intersectConvexConvex(first, second)[0], abs=1e-4)
        assert shared_area(first, second) == expected == shared_area(first, second[::-1])
        assert shared_area(first, first) == pytest.approx(area(first))


def test_a_homography_takes_corners_to_corners():
    for first, second in quads(100, 500).reshape(-1, 2, 4, 2):
        assert np.allclose(project(homography(first, second), first), second, atol=0.01)
