"""Reads a photo with the browser's decoder and networks. `static/decoding.js` is the other side."""

import asyncio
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
    # Encoding takes this thread, so it is done while the networks have most to do.
    waiting = asyncio.create_task(networks.long_wait())
    await asyncio.wait([analysis, waiting], return_when=asyncio.FIRST_COMPLETED)
    waiting.cancel()
    copy = await stored_copy(picture)
    return Scan(await analysis, copy)


async def stored_copy(picture: Picture) -> StoredCopy:
    share = min(1, STORED_SIDE / max(picture.size))
    width, height = (round(side * share) for side in picture.size)
    encode = import_module("browser").as_jpeg
    jpeg = await encode(picture.pixels, width, height, STORED_QUALITY / 100)
    return StoredCopy(jpeg.to_bytes(), (width, height), share / picture.scale)
