"""Quadrilaterals. A quad's corners run clockwise; an upright card's start at its top left."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's signatures name no dtype, so these aliases tell the reader what the checker cannot.
Pixels = NDArray[Any]  # height × width × RGB, uint8
Quad = NDArray[Any]  # 4 × (x, y)
Floats = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
MIN_AREA = 1e-6


# For four points, plain floats are several times faster than arrays.
_Points = list[list[float]]


def homography(source: Quad, target: Quad) -> Floats:
    (a, b, c), (d, e, f), (g, h, i) = _from_unit_square(source)
    inverse_but_for_scale = (
        (e * i - f * h, c * h - b * i, b * f - c * e),
        (f * g - d * i, a * i - c * g, c * d - a * f),
        (d * h - e * g, b * g - a * h, a * e - b * d),
    )
    return np.asarray(np.dot(_from_unit_square(target), inverse_but_for_scale))


def _from_unit_square(quad: Quad) -> _Points:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad.tolist()
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    span = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) or MIN_AREA
    g = (skew_x * (y3 - y2) - (x3 - x2) * skew_y) / span
    h = ((x1 - x2) * skew_y - skew_x * (y1 - y2)) / span
    return [
        [x1 - x0 + g * x1, x3 - x0 + h * x3, x0],
        [y1 - y0 + g * y1, y3 - y0 + h * y3, y0],
        [g, h, 1],
    ]


def project(matrix: Floats, points: Floats) -> Floats:
    """A point on the horizon goes to the origin."""
    spatial = points @ matrix[:, :2].T + matrix[:, 2]
    depth = spatial[..., 2:]
    return np.asarray(spatial[..., :2] / np.where(depth, depth, np.inf), np.float32)


def area(quad: Quad) -> float:
    return abs(_signed_area(quad.tolist()))


def _signed_area(points: _Points) -> float:
    return sum([x * next_y - next_x * y for (x, y), (next_x, next_y) in _edges(points)]) / 2


def _edges(points: _Points) -> list[tuple[list[float], list[float]]]:
    return list(zip(points, points[1:] + points[:1], strict=True))


def shared_area(first: Quad, second: Quad) -> float:
    """Of two convex quads: what is left of one when each edge of the other has cut it."""
    left, knife = first.tolist(), second.tolist()
    for (x, y), (end_x, end_y) in _edges(knife if _signed_area(knife) > 0 else knife[::-1]):
        depths = [(end_x - x) * (py - y) - (end_y - y) * (px - x) for px, py in left]
        if max(depths) <= 0:
            return 0
        if min(depths) < 0:
            left = _within(left, depths)
    return abs(_signed_area(left))


def _within(points: _Points, depths: list[float]) -> _Points:
    kept = []
    for at, (x, y) in enumerate(points):
        if (depths[at - 1] < 0) != (depths[at] < 0):
            back, (last_x, last_y) = depths[at] / (depths[at] - depths[at - 1]), points[at - 1]
            kept.append([x + (last_x - x) * back, y + (last_y - y) * back])
        if depths[at] >= 0:
            kept.append([x, y])
    return kept


def overlap(first: Quad, second: Quad) -> float:
    """The share of the smaller quad that the other one covers."""
    shared = shared_area(first, second)
    return shared and shared / max(min(area(first), area(second)), MIN_AREA)


def is_convex(quad: Quad) -> bool:
    """Whether the corners run clockwise round a convex shape."""
    sides = [[end_x - x, end_y - y] for (x, y), (end_x, end_y) in _edges(quad.tolist())]
    return all(x * next_y > y * next_x for (x, y), (next_x, next_y) in _edges(sides))


def axes(quad: Quad) -> Floats:
    """The mean vectors across and down a quad."""
    across, down = quad[1] + quad[2] - quad[0] - quad[3], quad[2] + quad[3] - quad[0] - quad[1]
    return np.array([across / 2, down / 2])


def shorter_side(quad: Quad) -> float:
    return float(np.linalg.norm(axes(quad), axis=1).min())


def flipped(quad: Quad) -> Quad:
    """Cutting with the corners in this order gives a mirror image, or undoes one."""
    return quad[..., [1, 0, 3, 2], :]


def turned(quad: Quad, quarters: int = 1) -> Quad:
    """The same shape, starting from a later corner."""
    return quad[(np.arange(4) + quarters) % 4]


def rectangle(x: Any, y: Any, width: Any, height: Any, angle: Any = 0.0) -> Quad:
    """One centred on (x, y) and turned clockwise by `angle` radians, or an array of them."""
    across, down = (UNIT_SQUARE - 0.5).T
    offsets = np.multiply.outer(width, across) + 1j * np.multiply.outer(height, down)
    corners = offsets * np.exp(1j * angle)[..., None] + np.asarray(x + 1j * y)[..., None]
    return np.stack([corners.real, corners.imag], -1).astype(np.float32)
