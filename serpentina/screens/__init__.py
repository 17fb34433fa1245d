"""What a player sees and does. A host hands in taps or an upload's outcome, and gets a screen."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from serpentina.screens.actions import run_action
from serpentina.screens.deal.opening import submit
from serpentina.screens.errors import as_input_error
from serpentina.screens.history.reports import report_restore
from serpentina.screens.live.camera import Camera, Frame
from serpentina.screens.live.following import follow
from serpentina.screens.live.watched import record_watched
from serpentina.screens.page.screen import HostContext, Screen, draw
from serpentina.screens.practice.opponent import continue_search
from serpentina.screens.review.deals import Reviewed
from serpentina.screens.review.judge import continue_judging
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.messages import Exchange, Message, Tap, perform
from serpentina.screens.taps.uploads import UploadResult, take_in
from serpentina.storage import devices
from serpentina.storage.backup.restoring import restore
from serpentina.storage.database import Database
from serpentina.storage.deal import Deal
from serpentina.storage.errors import StorageError
from serpentina.words import Language

__all__ = ["Exchange", "HostContext", "Message", "Screen", "Screens", "Tap", "UploadResult"]


class Screens:
    """A message takes effect once, however often it comes.

    `StorageError` means that it has not yet: the host should keep it and try again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def answer(self, device: str, exchange: Exchange, context: HostContext) -> Screen:
        for tap in exchange.taps:
            self.tap(device, tap.message, tap.fields)
        screen = draw(self._database, device, context, exchange.route)
        if not screen.search or exchange.taps:  # A tap is answered before the app's move.
            return screen
        if isinstance(screen.search, Reviewed):
            try:
                continue_judging(self._database, screen.search)
            except StorageError:  # With the storage full, the rest of the screen still serves.
                return screen._replace(search=None)
        else:
            if route := exchange.route:  # The search stores its move in the game on screen.
                self.tap(device, route.message, route.fields)
            if not continue_search(self._database, device, screen.search):
                return screen
        return draw(self._database, device, context, exchange.route)

    def tap(self, device: str, message: Message, fields: Mapping[str, object]) -> None:
        """`fields` has the action's name under `do`, and its arguments."""
        self._perform(device, message, partial(run_action, fields=fields))

    def receive(self, device: str, message: Message, result: UploadResult) -> None:
        self._perform(device, message, partial(take_in, result=result))

    def restore(self, device: str, message: Message, scratch: Path) -> None:
        """`scratch` is a copy of a backup in a folder of its own, and may be changed."""
        try:
            restored = restore(self._database, scratch, device, message.id)
        except (StorageError, OSError):
            raise
        except Exception as error:
            self.receive(device, message, as_input_error(error, "A backup could not be read."))
        else:  # The report needs its own id, because Cancel marks the upload's as processed.
            report = partial(report_restore, restored=restored, upload=message.id)
            self._perform(device, Message(f"report {message.id}", message.version), report)

    def submit_deal(self, device: str, message_id: str, deal: Deal, jpeg: bytes) -> None:
        """Opens a deal that was read elsewhere at the device's match. `jpeg` is its photo."""
        self._perform(device, Message(message_id), partial(submit, deal=deal, jpeg=jpeg))

    def follow(
        self, device: str, camera: Camera, frame: Frame, context: HostContext
    ) -> dict[str, Any]:
        """To call when the camera has seen the frame. Returns what the page draws over it."""
        return follow(self._database, device, camera, frame, context)

    def draw(self, device: str, context: HostContext) -> Screen:
        """Writes nothing."""
        return draw(self._database, device, context)

    def language_of(self, device: str, of_browser: Language) -> Language:
        with suppress(StorageError), self._database.read_transaction() as connection:
            return Language(devices.load(connection, device).language or of_browser)
        return of_browser

    def _perform(self, device: str, message: Message, action: Callable[[Device], None]) -> None:
        def and_what_follows(acting: Device) -> None:
            action(acting)
            for match in {message.version.match, acting.state.match}:
                record_watched(acting, match)

        perform(self._database, device, message, and_what_follows)
