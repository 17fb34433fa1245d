"""How far a picture has slid since an earlier frame, so that outlines can follow between looks."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.geometry import Floats
from vision.picture import Picture

CELLS_ACROSS, SAMPLES = 64, 3  # A cell is the mean of three by three pixels.
REACH = 1 / 4  # Of the picture, each way.


class Thumbnail:
    def __init__(self, frame: Picture) -> None:
        step = max(1, max(frame.size) // (CELLS_ACROSS * SAMPLES))
        columns, rows = (side // (step * SAMPLES) for side in frame.size)
        green = frame.pixels[::step, ::step, 1][: rows * SAMPLES, : columns * SAMPLES]
        cells = green.reshape(rows, SAMPLES, columns, SAMPLES).mean((1, 3), np.float32)
        self._cells, self._cell_size = cells - cells.mean(), step * SAMPLES * frame.scale

    def drift_from(self, earlier: "Thumbnail") -> tuple[float, float]:
        """Right and down, in the frame's pixels: where the earlier one's middle fits best now."""
        if self._cells.shape != earlier._cells.shape:
            return 0, 0
        top, left = (max(1, int(side * REACH)) for side in self._cells.shape)
        middle = earlier._cells[top:-top, left:-left]
        errors = np.abs(sliding_window_view(self._cells, middle.shape) - middle).sum((2, 3))
        y, x = np.unravel_index(errors.argmin(), errors.shape)
        across, down = _lowest(errors[y], int(x)) - left, _lowest(errors[:, x], int(y)) - top
        return across * self._cell_size, down * self._cell_size


def _lowest(errors: Floats, at: int) -> float:
    """The tip of the V through the lowest error and its neighbours."""
    if not 0 < at < len(errors) - 1:
        return at
    before, lowest, after = errors[at - 1 : at + 2].tolist()
    return float(at + (before - after) / (2 * (max(before, after) - lowest) or 1))
