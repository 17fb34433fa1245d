"""Decodes films and cameras with OpenCV, and takes frames from Python."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from math import inf, isfinite
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

import cv2
import numpy as np

from vision.errors import PhotoProblem
from vision.film_errors import FilmError, FilmProblem
from vision.opencv_picture import OpenCvPicture
from vision.photo import LIMITS, Source, open_photo
from vision.picture import Picture, working_size

Film = str | os.PathLike[str] | BinaryIO | int | Iterable[Source | tuple[float, Source]]
# A frame's time, and how to get its picture. Most frames are skipped, and so never converted.
Frames = Iterator[tuple[float, Callable[[], Picture]]]
Progress = Callable[[float, float | None], object]  # Seconds so far, and in all if that is known.

CAMERA_SIZE = {cv2.CAP_PROP_FRAME_WIDTH: 1920, cv2.CAP_PROP_FRAME_HEIGHT: 1080}
# A film's stated length is only an estimate, so it is cut off only if it ends well before that.
MIN_SHARE_DECODED, MAX_SECONDS_LOST = 0.9, 2


def frames_of(film: Film, fps: float = 30, progress: Progress | None = None) -> Frames:
    progress = progress or (lambda *_: None)
    match film:
        case int():
            return _from_camera(film, progress)
        case str() | os.PathLike() | io.BufferedIOBase():
            return _from_file(film, progress)
        case Iterable() if not isinstance(film, bytes | io.IOBase):
            return _from_iterable(film, fps, progress)
    raise TypeError(
        "A film is a path, a file open in binary mode, a camera's number or an iterable of frames, "
        f"not {type(film).__name__}."
    )


def _from_iterable(frames: Iterable[Any], fps: float, progress: Progress) -> Frames:
    if not 0 < fps < inf:
        raise ValueError(f"fps must be above 0, not {fps}.")
    last = -inf
    for number, frame in enumerate(frames):
        seconds, pixels = frame if isinstance(frame, tuple) else (number / fps, frame)
        if not isfinite(seconds) or seconds < last:
            raise FilmError(FilmProblem.FRAMES_OUT_OF_ORDER, number=number + 1, seconds=seconds)
        progress(last := float(seconds), None)
        yield last, partial(_picture, pixels)


def _from_file(film: str | os.PathLike[str] | io.BufferedIOBase, progress: Progress) -> Frames:
    # Given a name, FFmpeg would also follow URLs and playlists, and show a text file as a film.
    with _opened(film) as file, _capturing(_rewound(file), cv2.CAP_FFMPEG, []) as capture:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        stated, fps = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
        length = stated / fps if stated > 0 and fps > 0 else None
        decoded, seconds = 0, 0.0
        while capture.grab():
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            is_stamped = stamp > seconds or not decoded or fps <= 0  # A raw stream has no stamps.
            decoded, seconds = decoded + 1, stamp if is_stamped else seconds + 1 / fps
            progress(seconds, length)
            yield seconds, partial(_retrieved, capture, FilmError(FilmProblem.NOT_A_FILM))
    if decoded < 2:  # FFmpeg takes a photo for a film of one frame.
        raise FilmError(FilmProblem.NOT_A_FILM)
    if length and decoded < MIN_SHARE_DECODED * stated and length - seconds > MAX_SECONDS_LOST:
        raise FilmError(FilmProblem.DAMAGED_FILM, seconds=round(seconds), length=round(length))


def _from_camera(number: int, progress: Progress) -> Frames:
    lost = FilmError(FilmProblem.CAMERA_LOST, number=number)
    with _capturing(number) as capture:
        if not capture.isOpened():
            raise FilmError(FilmProblem.NO_CAMERA, number=number)
        for setting, value in {**CAMERA_SIZE, cv2.CAP_PROP_BUFFERSIZE: 1}.items():
            capture.set(setting, value)
        began = monotonic()
        while capture.grab():
            progress(seconds := monotonic() - began, None)
            yield seconds, partial(_retrieved, capture, lost)
    raise lost


def _opened(film: str | os.PathLike[str] | io.BufferedIOBase) -> AbstractContextManager[Any]:
    if isinstance(film, io.BufferedIOBase):
        return nullcontext(film)
    try:
        return Path(film).open("rb")
    except FileNotFoundError as error:
        raise FilmError(PhotoProblem.NO_SUCH_FILE, path=film) from error
    except OSError as error:
        raise FilmError(PhotoProblem.UNREADABLE_FILE, path=film, reason=error.strerror) from error


def _rewound(file: io.BufferedIOBase) -> io.BufferedIOBase:
    if not file.seekable():
        raise FilmError(FilmProblem.FILM_FROM_PIPE)
    file.seek(0)
    return file


@contextmanager
def _capturing(*source: Any) -> Iterator[cv2.VideoCapture]:
    """OpenCV and FFmpeg are kept from printing, since our own errors say what went wrong."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        capture = cv2.VideoCapture(*source)
    finally:
        cv2.utils.logging.setLogLevel(level)
    try:
        yield capture
    finally:
        capture.release()


def _retrieved(capture: cv2.VideoCapture, failure: FilmError) -> Picture:
    is_read, pixels = capture.retrieve()
    if not is_read:
        raise failure
    return _picture(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))


def _picture(frame: Source) -> Picture:
    """An RGB array is used as it is: a copy would cost more than all else on a still table."""
    if not (isinstance(frame, np.ndarray) and frame.dtype == np.uint8 and frame.shape[2:] == (3,)):
        return open_photo(frame)
    picture = OpenCvPicture(np.ascontiguousarray(frame))
    size = working_size(picture.size, "RGB", LIMITS["JPEG"].megapixels)
    if size == picture.size:
        return picture
    return OpenCvPicture(picture.averaged(size).pixels, picture.size[0] / size[0])
