"""Opens photo files, upright and at the size that reading needs, within a bounded memory."""

import io
import struct
import threading
import warnings
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin

from vision.errors import PhotoError
from vision.geometry import Pixels

Source = str | PathLike[str] | bytes

MEGA = 1_000_000
MAX_MEGABYTES = 150
WORKING_SIDE = 1900  # Larger photos shrink by a whole factor, but never below this long side.
SMALLEST_SIDE = 64
# A JPEG of several scans is held whole while it is decoded, at two bytes a sample.
MAX_BUFFERED_SAMPLES = 320 * MEGA


class Limit(NamedTuple):
    megabytes: int
    megapixels: int


LIMITS = {
    "JPEG": Limit(MAX_MEGABYTES, 210),
    "PNG": Limit(MAX_MEGABYTES, 52),
    "HEIF": Limit(50, 52),
    "AVIF": Limit(50, 52),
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


class Photo(NamedTuple):
    pixels: Pixels
    scale: float  # The file's pixels to one of these.


def open_photo(source: Source) -> Photo:
    content = source if isinstance(source, bytes) else _read_file(Path(source))
    kind = _format_of(content)
    if len(content) > LIMITS[kind].megabytes * MEGA:
        raise PhotoError("file_too_large", limit=LIMITS[kind].megabytes)
    try:
        with _one_at_a_time, warnings.catch_warnings(action="ignore"):
            return _decode(content, kind)
    except PhotoError:
        raise
    except Image.DecompressionBombError as error:
        raise PhotoError("too_many_pixels", format=kind, limit=LIMITS[kind].megapixels) from error
    except _DECODER_FAILURES as error:
        raise PhotoError("damaged_photo", format=kind) from error


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MAX_MEGABYTES * MEGA:
                raise PhotoError("file_too_large", limit=MAX_MEGABYTES)
            return file.read(MAX_MEGABYTES * MEGA + 1)
    except FileNotFoundError as error:
        raise PhotoError("no_such_file", path=path) from error
    except OSError as error:
        raise PhotoError("unreadable_file", path=path, reason=error.strerror) from error


def _format_of(content: bytes) -> str:
    if not content:
        raise PhotoError("empty_file")
    if content.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if content.startswith(b"\x89PNG"):
        return "PNG"
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return "WEBP"
    if content[4:8] == b"ftyp":
        brands = content[8 : min(int.from_bytes(content[:4]), 256)]
        if b"avif" in brands or b"avis" in brands:
            return "AVIF"
        if b"hei" in brands or b"mif1" in brands:
            return "HEIF"
    raise PhotoError("not_a_photo")


def _decode(content: bytes, kind: str) -> Photo:
    image = _open(content, kind)
    width, height = image.size
    if width * height > LIMITS[kind].megapixels * MEGA:
        raise PhotoError("too_many_pixels", format=kind, limit=LIMITS[kind].megapixels)
    if min(width, height) < SMALLEST_SIDE or min(width, height) * 20 < max(width, height):
        raise PhotoError("photo_too_small", width=width, height=height)
    shrink = max(1, max(width, height) // WORKING_SIDE)
    image.draft("RGB", (width // shrink, height // shrink))
    image.load()
    turn = _TO_UPRIGHT.get(_orientation(image))
    image = _reduced_rgb(image)
    if turn is not None:
        image = image.transpose(turn)
    return Photo(np.asarray(image), max(width, height) / max(image.size))


def _open(content: bytes, kind: str) -> Image.Image:
    stream = io.BytesIO(content)
    if kind == "HEIF":
        import pillow_heif  # Slow to import, and most photos are JPEGs.

        pillow_heif.register_heif_opener()
    if kind != "JPEG":
        return Image.open(stream, formats=[kind])
    # Unlike Image.open, this takes 200 megapixels, and a multi-picture file as its first picture.
    image = JpegImagePlugin.JpegImageFile(stream)
    first_scan_is_whole = content[: stream.tell() - 6 - 2 * image.layers].endswith(b"\xff\xda")
    if image.info.get("progressive") or not first_scan_is_whole:
        sampling = [across * down for _, across, down, _ in image.layer]
        limit = MAX_BUFFERED_SAMPLES * max(*sampling, 1) // max(sum(sampling), 1)
        if image.width * image.height > limit:
            raise PhotoError("too_many_pixels", format="progressive JPEG", limit=limit // MEGA)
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
