"""The public function for films. OpenCV is imported on its first call."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scoring.shapes import Runs
from vision.film_errors import FilmError
from vision.networks import finished
from vision.runtime import SHIPPED_NETWORKS
from vision.watching import WatchedDeal, Watcher

if TYPE_CHECKING:
    from vision.film import Film, Frames, Progress


def watch(
    film: "Film", runs: Runs = Runs.SHEET, fps: float = 30, progress: "Progress | None" = None
) -> Iterator[WatchedDeal]:
    """Yields each deal once, as soon as it is decided. Raises `FilmError` or `PhotoError`.

    `film` is a path, a file open in binary mode, a camera's number, or an iterable of frames. A
    frame is anything that `read_table` takes, or a tuple of its time in seconds and that. Frames
    with no time come at `fps`. `progress` is called for each frame, with its time and with the
    film's length or `None`.
    """
    from vision.film import frames_of

    return deals_in(frames_of(film, fps, progress), Watcher(SHIPPED_NETWORKS, Runs(runs)))


def deals_in(frames: "Frames", watcher: Watcher) -> Iterator[WatchedDeal]:
    failure = None
    try:
        for time, picture in frames:
            if watcher.wants(time) and (deal := finished(watcher.see(picture(), time))):
                yield deal
    except FilmError as error:
        failure = error
    if deal := watcher.finish():
        yield deal
    if failure:
        raise failure
