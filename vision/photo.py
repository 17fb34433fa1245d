"""Opens a photo: upright, no larger than the networks need, and within a bounded memory."""

import io
import struct
import threading
import warnings
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin

from vision.errors import PhotoError, PhotoProblem
from vision.jpeg_end import ENDINGS, is_whole
from vision.opencv_picture import OpenCvPicture
from vision.picture import MAX_MEGABYTES, MEGA, WORKING_SIDE, Picture, working_size

Source = str | PathLike[str] | bytes | BinaryIO | Image.Image | NDArray[Any]

PLUGIN_PREFIX = 16  # The bytes by which Pillow tells formats apart.
# A JPEG of several scans is held whole while it is decoded, at two bytes a sample.
MAX_BUFFERED_SAMPLES = 320 * MEGA
START_OF_SCAN = b"\xff\xda"
# Photo editors write tags of several megabytes. Pillow's limit for all tags together still holds.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


class Limit(NamedTuple):
    megabytes: int
    megapixels: int


LIMITS = {
    "JPEG": Limit(MAX_MEGABYTES, 210),
    "PNG": Limit(MAX_MEGABYTES, 52),
    "AVIF": Limit(50, 52),
    "HEIF": Limit(50, 52),
    "WEBP": Limit(30, 52),
}

_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DECODER_FAILURES = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)
_one_at_a_time = threading.Lock()  # So that photos sent together do not add up their memory.


def open_photo(source: Source) -> Picture:
    match source:
        case str() | PathLike():
            return _from_bytes(_read_path(Path(source)))
        case bytes() | bytearray() | memoryview():
            return _from_bytes(bytes(source))
        case Image.Image():
            return _from_image(source)
        case np.ndarray():
            return _from_array(source)
        case _ if hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            if source.seekable():
                source.seek(0)
            return _from_bytes(source.read(MAX_MEGABYTES * MEGA + 1))
    raise TypeError(
        "A photo is a path, bytes, a file open in binary mode, a Pillow image or an RGB array, "
        f"not {type(source).__name__}."
    )


def _from_array(array: NDArray[Any]) -> Picture:
    if array.dtype != np.uint8 or array.shape[2:] != (3,):
        raise PhotoError(PhotoProblem.NOT_AN_RGB_ARRAY, shape=array.shape, dtype=array.dtype)
    working_size((array.shape[1], array.shape[0]), "RGB", LIMITS["JPEG"].megapixels)
    return _upright_picture(Image.fromarray(array), max(array.shape))


def _from_image(image: Image.Image) -> Picture:
    kind = image.format or image.mode
    working_size(image.size, kind, LIMITS["JPEG"].megapixels)
    try:
        return _upright_picture(image, max(image.size))
    except OSError as error:  # Pillow decodes a file only now.
        raise PhotoError(PhotoProblem.DAMAGED_PHOTO, format=kind) from error


def _from_bytes(content: bytes) -> Picture:
    if not content:
        raise PhotoError(PhotoProblem.EMPTY_FILE)
    failure = PhotoError(PhotoProblem.NOT_A_PHOTO)
    # HEIF and AVIF share their first bytes, so a file may have to be tried as both.
    for kind in _formats_claiming(content):
        limit = LIMITS[kind]
        if len(content) > limit.megabytes * MEGA:
            raise PhotoError(PhotoProblem.FILE_TOO_LARGE, limit=limit.megabytes)
        try:
            with _one_at_a_time, warnings.catch_warnings(action="ignore"):
                return (_decode_jpeg if kind == "JPEG" else _decode)(content, kind)
        except PhotoError:
            raise
        except Image.DecompressionBombError as error:
            raise PhotoError(
                PhotoProblem.TOO_MANY_PIXELS, format=kind, limit=limit.megapixels
            ) from error
        except _DECODER_FAILURES as error:
            if "MAX_TEXT" in str(error):  # Pillow has no class for this error.
                megabytes = PngImagePlugin.MAX_TEXT_MEMORY // MEGA
                raise PhotoError(PhotoProblem.TAGS_TOO_LARGE, limit=megabytes) from error
            failure = PhotoError(PhotoProblem.DAMAGED_PHOTO, format=kind)
            failure.__cause__ = error
    raise failure


def _read_path(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MAX_MEGABYTES * MEGA:
                raise PhotoError(PhotoProblem.FILE_TOO_LARGE, limit=MAX_MEGABYTES)
            return file.read(MAX_MEGABYTES * MEGA + 1)
    except FileNotFoundError as error:
        raise PhotoError(PhotoProblem.NO_SUCH_FILE, path=path) from error
    except OSError as error:
        raise PhotoError(PhotoProblem.UNREADABLE_FILE, path=path, reason=error.strerror) from error


def _formats_claiming(content: bytes) -> Iterator[str]:
    """Those whose Pillow plugin knows the file's first bytes. `Image.open` would not say which."""
    for kind in LIMITS:
        if kind not in Image.OPEN:  # The other plugins are slow to import, and seldom needed.
            import pillow_heif

            Image.init()
            pillow_heif.register_heif_opener()
        _, accepts = Image.OPEN[kind]
        if accepts and accepts(content[:PLUGIN_PREFIX]) is True:
            yield kind


def _decode_jpeg(content: bytes, kind: str) -> Picture:
    try:
        return _decode(content, kind)
    except OSError:
        one, other = (_decode(content + ending, kind) for ending in ENDINGS)
        if is_whole(one, other):
            return one
        raise


def _decode(content: bytes, kind: str) -> Picture:
    image = _open(content, kind)
    longest = max(image.size)
    image.draft("RGB", working_size(image.size, kind, LIMITS[kind].megapixels))
    return _upright_picture(image, longest)


def _upright_picture(image: Image.Image, longest: int) -> Picture:
    """`longest` is the long side of the original, which may have been decoded at a smaller size."""
    image.load()
    turn = _TO_UPRIGHT.get(_orientation(image))
    image = _reduced_rgb(image)
    if turn is not None:
        image = image.transpose(turn)
    return OpenCvPicture(np.asarray(image), longest / max(image.size))


def _open(content: bytes, kind: str) -> Image.Image:
    stream = io.BytesIO(content)
    if kind != "JPEG":
        return Image.open(stream, formats=[kind])
    # Unlike Image.open, this takes 200 megapixels, and a multi-picture file as its first picture.
    image = JpegImagePlugin.JpegImageFile(stream)
    # Pillow has read up to the end of the first scan's header. That is 6 bytes, and 2 for each
    # colour channel in the scan, so it shows whether further scans must bring the other channels.
    has_all_channels = content.endswith(START_OF_SCAN, 0, stream.tell() - 6 - 2 * image.layers)
    if image.info.get("progressive") or not has_all_channels:
        sampling = [across * down for _, across, down, _ in image.layer]
        limit = MAX_BUFFERED_SAMPLES * max(*sampling, 1) // max(sum(sampling), 1)
        if image.width * image.height > limit:
            raise PhotoError(
                PhotoProblem.TOO_MANY_PIXELS, format="progressive JPEG", limit=limit // MEGA
            )
    return image


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (*_DECODER_FAILURES, TypeError):
        return 1  # Broken tags are no reason to refuse a good picture.


def _reduced_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    if (shrink := max(image.size) // WORKING_SIDE) > 1:
        image = image.reduce(shrink)
    if mode == "RGBA":
        image = Image.alpha_composite(Image.new(mode, image.size, "dimgray"), image).convert("RGB")
    return image
