"""Reads uploaded photos, films and frames. This is the server's only use of `vision`."""

import io
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2

from scoring.errors import InputError
from serpentina.screens.deal.scans import STORED_QUALITY, STORED_SIDE, Scan, StoredCopy
from serpentina.screens.live.camera import Camera
from vision.draw import annotated, as_jpeg
from vision.errors import PhotoError, PhotoProblem
from vision.film_api import watch
from vision.film_errors import FilmProblem
from vision.networks import finished
from vision.photo import Source, open_photo
from vision.picture import MAX_MEGABYTES, MEGA, Picture
from vision.reading import SeenCard, analyse_photo
from vision.runtime import SHIPPED_NETWORKS

MAX_PHOTO_MEGABYTES = MAX_MEGABYTES


class Scanner:
    """Reads one photo at a time, in the order of arrival, so that their memory never adds up."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1)

    def submit(self, photo: Path | bytes) -> Future[Scan]:
        return self._queue.submit(scan, photo)

    def show(self, camera: Camera, jpeg: bytes, time: float) -> Future[None]:
        return self._queue.submit(lambda: finished(camera.see(open_photo(jpeg), time)))

    def scan_film(
        self, film: bytes, progress: Callable[[float], object]
    ) -> Iterator[tuple[float, Scan]]:
        """Each deal's time and frame. The caller's thread watches, so that photos need not wait."""

        def report(seconds: float, length: float | None) -> None:
            progress(min(1, seconds / length) if length else 0)

        for deal in watch(io.BytesIO(film), progress=report):
            yield deal.at, self._queue.submit(scan, deal.photo.rgb).result()


def new_camera(is_propped: bool) -> Camera:
    async def copy(frame: Picture) -> StoredCopy:
        return _stored_copy(frame)

    return Camera(SHIPPED_NETWORKS, copy, is_propped)


def load_networks() -> None:
    with suppress(InputError):  # The player is told of it when a photo needs them.
        SHIPPED_NETWORKS.load_all()


def check_photo_size(size: int) -> None:
    if size > MAX_MEGABYTES * MEGA:
        raise PhotoError(PhotoProblem.FILE_TOO_LARGE, limit=MAX_MEGABYTES)


def scan(source: Source) -> Scan:
    photo = open_photo(source)
    with ThreadPoolExecutor(1) as beside:
        stored = beside.submit(_stored_copy, photo)
        return Scan(finished(analyse_photo(photo, SHIPPED_NETWORKS)), stored.result())


def is_other_format(problem: InputError | None) -> bool:
    return problem is not None and problem.code in (
        PhotoProblem.NOT_A_PHOTO,
        FilmProblem.NOT_A_FILM,
    )


def why_no_table(scan: Scan) -> InputError | None:
    return scan.analysis.refusal


def has_cards(scan: Scan) -> bool:
    return bool(scan.analysis.evidence)


def with_detections(scan: Scan) -> bytes:
    """The stored copy as a JPEG, with each card's outline, name and confidence drawn on it."""
    if not has_cards(scan):
        return scan.copy.jpeg
    if why_no_table(scan):
        cards, strays = scan.analysis.cards(), []
    else:
        reading = scan.analysis.reading()
        cards, strays = list(filter(None, reading.cells)), list(reading.strays)

    def scaled(seen: SeenCard) -> SeenCard:
        return replace(seen, corners=scan.copy.scaled(seen.corners))

    cards, strays = list(map(scaled, cards)), list(map(scaled, strays))
    return annotated(open_photo(scan.copy.jpeg), cards, strays, confidences=True)


def _stored_copy(photo: Picture) -> StoredCopy:
    share = min(1, STORED_SIDE / max(photo.size))
    # It shrinks so little that interpolating looks as good as averaging, and is far faster.
    small = cv2.resize(photo.pixels, None, fx=share, fy=share, interpolation=cv2.INTER_LINEAR)
    scale = max(small.shape) / max(photo.pixels.shape) / photo.scale
    return StoredCopy(as_jpeg(small, STORED_QUALITY), (small.shape[1], small.shape[0]), scale)
