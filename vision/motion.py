"""Tells from thumbnails what moves and what has changed, so that the networks can rest."""

from functools import lru_cache

import numpy as np

from vision.geometry import UNIT_SQUARE, Floats, Quad, homography, project
from vision.picture import Picture

THUMBNAIL_SIDE = 160  # A card that is large enough to read covers about ten of its cells.
NOISE = 20  # Levels of grey that a cell may gain or lose to noise, compression and soft shadows.
MIN_CELLS = 4  # Fewer changed cells than this are no card.
MAX_GAIN = 1.2  # How much brighter or darker a card may get and still look the same.
CHANGED_SHARE, MOVING_SHARE = 0.1, 0.3  # Of a card.
SHAKEN_SHARE = 0.4  # Of all edges. Those that lie along a camera's move do not change.
_SAMPLES = np.mgrid[0.1:0.9:6j, 0.1:0.9:8j].reshape(2, -1).T  # Points on a card.


class Motion:
    """Compares each frame with the one before it, and with what the networks last looked at."""

    def __init__(self, first: Picture) -> None:
        self.size = first.size
        self._step = max(1, max(self.size) // (2 * THUMBNAIL_SIDE))
        self._now = self._looked_at = self._thumbnail(first)
        self._moving = self._changed = np.zeros(self._now.shape, bool)
        self._cells_of = lru_cache(self._find_cells)  # The same few cards are asked about.

    def add(self, frame: Picture) -> None:
        before, self._now = self._now, self._thumbnail(frame)
        self._moving, self._changed = (
            _differ(self._now, before),
            _differ(self._now, self._looked_at),
        )

    def mark_looked_at(self, everything: bool) -> None:
        """What moves is otherwise left for a later look."""
        self._looked_at = np.where(self._moving & (not everything), self._looked_at, self._now)
        self._changed = _differ(self._now, self._looked_at)

    @property
    def is_still(self) -> bool:
        return _count(self._moving) < MIN_CELLS

    @property
    def has_changed(self) -> bool:
        return _count(self._changed) >= MIN_CELLS

    @property
    def has_camera_moved(self) -> bool:
        """A hand changes a part of the picture, and a moving camera changes many of its edges."""
        edges = _edges(self._looked_at)
        return _count(edges & self._changed) > SHAKEN_SHARE * _count(edges)

    def settled_spots(self) -> Floats:
        """Points in the frame, on the new edges that have stopped moving."""
        settled = _edges(self._now) & self._changed & ~self._moving
        return np.argwhere(settled)[:, ::-1] * 2 * self._step

    def is_moving(self, quad: Quad) -> bool:
        return bool(self._on(quad, self._moving).mean() > MOVING_SHARE)

    def is_changed(self, quad: Quad) -> bool:
        return bool(self._on(quad, self._changed).mean() > CHANGED_SHARE)

    def appearance(self, quad: Quad) -> Floats:
        return self._on(quad, self._now)

    def looks_like(self, quad: Quad, appearance: Floats) -> bool:
        """But for brightness, which shadows and the camera's exposure change."""
        now = self.appearance(quad)
        gain = np.clip((appearance.sum() + 1) / (now.sum() + 1), 1 / MAX_GAIN, MAX_GAIN)
        # A faint card differs little from a pale table, so it gets less leeway.
        differs = np.abs(now * gain - appearance) > min(NOISE, appearance.std())
        return bool(differs.mean() <= CHANGED_SHARE)

    def looks_roughly_like(self, quad: Quad, appearance: Floats) -> bool:
        """Whether it is about as bright, and not much plainer."""
        now = self.appearance(quad)
        is_as_bright = appearance.sum() / MAX_GAIN <= now.sum() <= appearance.sum() * MAX_GAIN
        return bool(is_as_bright and 2 * now.std() >= appearance.std())

    def _on(self, quad: Quad, cells: Floats) -> Floats:
        return np.asarray(cells[self._cells_of(quad.astype(np.float32).tobytes())])

    def _find_cells(self, corners: bytes) -> tuple[Floats, Floats]:
        quad = np.frombuffer(corners, np.float32).reshape(-1, 2)
        spots = project(homography(UNIT_SQUARE, quad), _SAMPLES) / (2 * self._step)
        x, y = spots.clip(0, np.array(self._now.shape[::-1]) - 1).astype(int).T
        return y, x

    def _thumbnail(self, frame: Picture) -> Floats:
        """Each cell is the mean of four green samples. Averaging all would cost ten times more."""
        width, height = (side - side % (2 * self._step) for side in self.size)
        green = frame.pixels[: height : self._step, : width : self._step, 1].astype(np.int16)
        rows = green[::2] + green[1::2]
        return np.asarray((rows[:, ::2] + rows[:, 1::2]) >> 2)


def _count(cells: Floats) -> int:
    return int(np.count_nonzero(cells))


def _differ(first: Floats, second: Floats) -> Floats:
    """In a shadow a card stands out by fewer levels, so dark cells get less leeway."""
    leeway = (np.maximum(first, second) // 6).clip(NOISE // 2, NOISE)
    return np.asarray(np.abs(first - second) > leeway)


def _edges(cells: Floats) -> Floats:
    """Those that differ from the one above them or the one to their left."""
    padded = np.pad(cells, ((1, 0), (1, 0)), mode="edge")
    return np.asarray(_differ(cells, padded[:-1, 1:]) | _differ(cells, padded[1:, :-1]))
