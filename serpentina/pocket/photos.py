"""Reads a photo with the browser's decoder and networks. `static/decoding.js` is the other side."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

from serpentina.pocket.errors import PocketProblem
from serpentina.pocket.networks import BrowserNetworks
from serpentina.pocket.picture import BrowserPicture
from serpentina.screens.deal.scans import STORED_QUALITY, STORED_SIDE, Scan, StoredCopy
from vision.errors import PhotoError, PhotoProblem
from vision.jpeg_end import ENDINGS, is_whole
from vision.picture import MAX_MEGABYTES, MEGA, Picture, working_size
from vision.reading import analyse_photo

MAX_MEGAPIXELS = 110  # A browser holds the whole picture for a moment, at 4 bytes a pixel.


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
    return await BrowserPicture.of(decoded, max(size) / max(decoded.width, decoded.height))


async def scan(photo: Any, networks: BrowserNetworks) -> Scan:
    picture = await opened(photo)
    analysis = asyncio.create_task(analyse_photo(picture, networks))

    async def until_idle() -> None:
        await asyncio.wait([analysis, networks.long_wait()], return_when=asyncio.FIRST_COMPLETED)

    copy = await stored_copy(picture, until_idle)
    return Scan(await analysis, copy)


async def stored_copy(
    picture: Picture, until_idle: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(0)
) -> StoredCopy:
    """Scaling and encoding take this thread, so each waits until the networks are busy."""
    share = min(1, STORED_SIDE / max(picture.size))
    width, height = (round(side * share) for side in picture.size)
    await until_idle()
    encode = import_module("browser").jpeg_encoder(picture.pixels, width, height)
    await until_idle()
    jpeg = await encode(STORED_QUALITY / 100)
    return StoredCopy(jpeg.to_bytes(), (width, height), share / picture.scale)
