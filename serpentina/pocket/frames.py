"""The live camera, with the browser's pixels. `static/frames.js` is the other side."""

from functools import partial
from typing import Any

import numpy as np

from serpentina.pocket.photos import stored_copy
from serpentina.pocket.picture import BrowserPicture
from serpentina.screens.deal.scans import StoredCopy
from serpentina.screens.live.camera import Camera
from vision.networks import Networks
from vision.picture import Picture


def new_camera(networks: Networks, as_jpeg: Any, is_propped: bool) -> Camera:
    async def copy(frame: Picture) -> StoredCopy:
        return await stored_copy(frame, partial(as_jpeg, frame.pixels))

    return Camera(networks, copy, is_propped)


def picture_of(frame: Any) -> Picture:
    frame.copyTo(pixels := np.empty((frame.height, frame.width, 4), np.uint8))
    return BrowserPicture(pixels)
