"""Finds the table's plane from the cards on it, which are rectangles of one size."""

import numpy as np

from vision.geometry import UNIT_SQUARE, Floats, Quad, area, axes, project

CARD_SIZE = np.array([1, 1.45])  # Width and length, in the view from overhead.
MIN_NEARNESS = 0.4  # What lies so much farther away than the known cards is not on the table.
MIN_SPOTS = 4


def overhead_view(quads: list[Quad]) -> Floats:
    """The homography from the photo to a view from overhead, in which a typical card is upright."""
    without_perspective = _affine_view(quads)
    sides = np.array([axes(quad) for quad in project(without_perspective, np.array(quads))])
    sides = sides / CARD_SIZE[:, None]
    # What remains is one stretch for all cards. This product shows it however a card is turned.
    scales, directions = np.linalg.eigh(np.median(sides.transpose(0, 2, 1) @ sides, axis=0))
    unstretched = directions / np.sqrt(np.abs(scales) + 1e-12) @ directions.T
    # Doubling the angles makes a card that lies upside down agree with an upright one.
    across, down = (sides @ unstretched @ (1, 1j)).T
    headings = np.exp(2j * np.angle(across - 1j * down))
    typical = headings[np.abs(headings[:, None] - headings).sum(1).argmin()]
    cos, sin = np.cos(np.angle(typical) / 2), np.sin(np.angle(typical) / 2)
    upright = np.eye(3)
    upright[:2, :2] = np.array([[cos, sin], [-sin, cos]]) @ unstretched
    return np.asarray(upright @ without_perspective)


def _affine_view(quads: list[Quad]) -> Floats:
    """The cube root of a card's area grows linearly with its distance from the horizon."""
    centres = np.array([quad.mean(0) for quad in quads], np.float64)
    areas = np.array([area(quad) for quad in quads])
    middle, unit = centres.mean(0), np.sqrt(np.median(areas)) + 1
    offsets, nearness = (centres - middle) / unit, np.cbrt(areas) / np.cbrt(areas).mean()
    # The ridge term keeps cards in a single line from implying a slant across that line.
    slope = np.linalg.solve(offsets.T @ offsets + np.eye(2) / 4, offsets.T @ (nearness - 1))
    centring = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, unit]]) / unit
    return np.asarray(np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centring)


def surroundings(quads: list[Quad], margin: float, photo: Quad) -> tuple[Quad, Floats]:
    """A rectangle on the table round the cards: its corners in the photo, and its size in widths.

    It reaches `margin` card widths beyond the cards, or as far as the `photo` shows the table.
    """
    to_overhead = overhead_view(quads)
    to_photo, corners = np.linalg.inv(to_overhead), project(to_overhead, np.concatenate(quads))
    low, high = corners.min(0), corners.max(0)
    steps = np.mgrid[0:1:33j, 0:1:33j].reshape(2, -1).T
    spots = low - margin + steps * (high - low + 2 * margin)
    seen = project(to_photo, spots)
    in_photo = ((seen >= photo[0]) & (seen <= photo[2])).all(1)
    spots = np.vstack([corners, spots[in_photo & (spots @ to_photo[2, :2] + to_photo[2, 2] > 0)]])
    size = np.ptp(spots, axis=0)
    return project(to_photo, spots.min(0) + UNIT_SQUARE * size), size


def rectangles_round(spots: Floats, quads: list[Quad], margin: float) -> list[tuple[Quad, Floats]]:
    """As `surroundings` gives them, for each group of spots that may be on a card like these."""
    to_overhead = overhead_view(quads)
    nearness = spots @ to_overhead[2, :2] + to_overhead[2, 2]  # It is 1 amid the cards.
    rectangles = []
    for group in _groups(project(to_overhead, spots[nearness > MIN_NEARNESS]), CARD_SIZE[0]):
        if len(group) >= MIN_SPOTS:
            size = np.ptp(group, axis=0) + 2 * margin
            corners = group.min(0) - margin + UNIT_SQUARE * size
            rectangles.append((project(np.linalg.pinv(to_overhead), corners), size))
    return rectangles


def _groups(spots: Floats, apart: float) -> list[Floats]:
    """The XY cut: splits the spots wherever an empty strip, wider than `apart`, runs between."""
    for axis in (0, 1):
        spots = spots[np.argsort(spots[:, axis])]
        if len(cuts := np.flatnonzero(np.diff(spots[:, axis]) > apart)):
            return [group for part in np.split(spots, cuts + 1) for group in _groups(part, apart)]
    return [spots]
