"""Reads a photo with the browser's decoder and networks. `static/decoding.js` is the other side."""

import asyncio
from collections.abc import Awaitable, Iterable
from itertools import islice
from typing import Any

import numpy as np

from serpentina.pocket.errors import PocketProblem
from serpentina.pocket.picture import BrowserPicture
from serpentina.screens.deal.scans import STORED_QUALITY, STORED_SIDE, Scan, StoredCopy
from vision.errors import PhotoError, PhotoProblem
from vision.geometry import Floats
from vision.jpeg_end import ENDINGS, is_whole
from vision.networks import Network, Networks, check_outputs
from vision.picture import MAX_MEGABYTES, MEGA, Picture, working_size
from vision.reading import analyse_photo

MAX_MEGAPIXELS = 110  # A browser holds the whole picture for a moment, at 4 bytes a pixel.
CROPS_AT_A_TIME = 3  # The networks have a thread of their own, which works while more are cut.


class BrowserNetworks:
    def __init__(self, run: Any) -> None:
        self._run = run

    async def run(self, network: Network, inputs: Iterable[Floats]) -> list[Floats]:
        rest, running = iter(inputs), []
        while batch := list(islice(rest, CROPS_AT_A_TIME)):
            running.append(self._run(network, np.ascontiguousarray(batch)))
        try:
            batches = list(map(list, await asyncio.gather(*running)))
        except Exception as error:
            raise PhotoError(PocketProblem.NO_NETWORKS, reason=error) from error
        check_outputs(network, (output.name for output in batches[0]))
        return [np.concatenate([*map(_as_array, output)]) for output in zip(*batches, strict=True)]


def _as_array(output: Any) -> Floats:
    return np.frombuffer(output.data.to_memoryview(), np.float32).reshape(tuple(output.shape))


async def opened(photo: Any) -> Picture:
    if not photo.bytes:
        raise PhotoError(PhotoProblem.EMPTY_FILE)
    if photo.bytes > MAX_MEGABYTES * MEGA:
        raise PhotoError(PhotoProblem.FILE_TOO_LARGE, limit=MAX_MEGABYTES)
    if not photo.isVisible:
        raise PhotoError(PocketProblem.CANVAS_BLOCKED)
    if picture := await _decoded(photo):
        return picture
    one, other = [await _decoded(photo, ending) for ending in ENDINGS]
    if not (one and other and is_whole(one, other)):
        raise PhotoError(PocketProblem.UNDECODABLE_PHOTO)
    return one


async def _decoded(photo: Any, ending: bytes = b"") -> Picture | None:
    size = photo.width, photo.height
    width = all(size) and working_size(size, "a browser", MAX_MEGAPIXELS)[0]
    if not width or not (decoded := await photo.decoded(width, list(ending))):
        return None
    photo.copyTo(pixels := np.empty((decoded.height, decoded.width, 4), np.uint8))
    return BrowserPicture(pixels, max(size) / max(pixels.shape))


async def scan(photo: Any, networks: Networks) -> Scan:
    picture = await opened(photo)
    copy = stored_copy(picture, photo.encoded)
    return Scan(await analyse_photo(picture, networks), await copy)


def stored_copy(picture: Picture, encode: Any) -> Awaitable[StoredCopy]:
    """The browser starts to encode it at once, in another thread."""
    share = min(1, STORED_SIDE / max(picture.size))
    width, height = (round(side * share) for side in picture.size)
    jpeg = encode(width, height, STORED_QUALITY / 100)

    async def when_encoded() -> StoredCopy:
        return StoredCopy((await jpeg).to_bytes(), (width, height), share / picture.scale)

    return when_encoded()
