"""Quadrilaterals. A quad's corners run clockwise; an upright card's start at its top left."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's signatures name no dtype, so these aliases tell the reader what the checker cannot.
Pixels = NDArray[Any]  # height × width × RGB, uint8
Quad = NDArray[Any]  # 4 × (x, y)
Floats = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
LEAST_AREA = 1e-6


class Photo(NamedTuple):
    pixels: Pixels
    scale: float  # The file's pixels to one of these.


def homography(source: Quad, target: Quad) -> Floats:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Floats, points: Floats) -> Floats:
    flat = np.asarray(points, np.float32).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, matrix).reshape(np.shape(points))


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def shared_area(first: Quad, second: Quad) -> float:
    return float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0])


def overlap(first: Quad, second: Quad) -> float:
    """The share of the smaller quad that the other one covers."""
    shared = shared_area(first, second)
    return shared and shared / max(min(area(first), area(second)), LEAST_AREA)


def share_in_frame(quad: Quad, width: int, height: int) -> float:
    return shared_area(quad, UNIT_SQUARE * (width, height)) / max(area(quad), LEAST_AREA)


def is_convex(quad: Quad) -> bool:
    """Whether the corners run clockwise round a convex shape."""
    edges = quad[[1, 2, 3, 0]] - quad
    following = edges[[1, 2, 3, 0]]
    return bool(np.all(edges[:, 0] * following[:, 1] > edges[:, 1] * following[:, 0]))


def axes(quad: Quad) -> Floats:
    """The mean vectors across and down a quad."""
    across, down = quad[1] + quad[2] - quad[0] - quad[3], quad[2] + quad[3] - quad[0] - quad[1]
    return np.array([across / 2, down / 2])


def turned(quad: Quad, quarters: int = 1) -> Quad:
    """The same shape, starting from a later corner."""
    return quad[(np.arange(4) + quarters) % 4]


def rectangle(x: float, y: float, width: float, height: float, angle: float = 0.0) -> Quad:
    """A rectangle centred on (x, y), turned clockwise by `angle` radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    corners = (UNIT_SQUARE - 0.5) * (width, height) @ np.array([[cos, sin], [-sin, cos]])
    return np.asarray(corners + np.array([x, y]), np.float32)
