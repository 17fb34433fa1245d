"""After each frame: stores what the camera has found, and answers the page."""

from functools import partial
from typing import Any

from serpentina.screens.deal import opening
from serpentina.screens.deal.photo import PhotoView
from serpentina.screens.deal.scans import alphabets_after
from serpentina.screens.live.camera import Camera, Drawn, Found, Frame
from serpentina.screens.live.view import LiveView
from serpentina.screens.live.watched import take_watched
from serpentina.screens.page.screen import HostContext
from serpentina.screens.page.templates import rendered
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.messages import Message, perform
from serpentina.storage import matches, photos
from serpentina.storage.database import Database
from serpentina.words import Language, Words


def follow(
    database: Database, device_id: str, camera: Camera, frame: Frame, context: HostContext
) -> dict[str, Any]:
    while camera.unstored:
        found = camera.unstored[0]
        take = partial(_take, found=found, camera=camera)
        perform(database, device_id, Message(found.id, frame.version), take)
        camera.stored.appendleft(camera.unstored.popleft().deal)
        camera.count += 1
    with database.read_transaction() as connection:
        device = Device(connection, device_id)
        # Most frames change nothing, and drawing would cost more than looking at them.
        basis = device.state, matches.last_change(connection), context, camera.outlook
        if basis != camera.drawn.basis:
            camera.drawn = Drawn(basis, _html(device, camera, context))
    # A count, since the answer that first told of a deal may have been lost.
    return {"html": camera.drawn.html, "found": camera.count, "gap": camera.gap}


def _html(device: Device, camera: Camera, context: HostContext) -> str:
    """It also tells the watcher what the match says of the rules and the deck."""
    state, match = device.state, device.load(device.state.match)
    camera.watcher.runs = match.runs if match else device.house_rule
    camera.watcher.alphabets = alphabets_after(reversed(match.deals if match else ()))
    words = Words(Language(state.language or context.language), context.overrides)
    view = LiveView(camera, state, match)
    return rendered("live", words, view=view, match=match, drawing=PhotoView)


def _take(device: Device, found: Found, camera: Camera) -> None:
    if camera.is_propped:
        take_watched(device, found.deal, camera.stored)
    else:
        opening.begin(device, found.deal)
    photos.keep(device.connection, found.jpeg)
