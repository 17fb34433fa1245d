"""What a player sees and does. A host hands in taps or an upload's outcome, and gets a screen."""

from collections.abc import Mapping
from functools import partial

from serpentina.screens.actions import run_action
from serpentina.screens.page.screen import HostContext, Screen, draw
from serpentina.screens.practice.opponent import continue_search
from serpentina.screens.taps.messages import Exchange, Message, perform
from serpentina.screens.taps.uploads import UploadResult, submit, take_in
from serpentina.storage.database import Database
from serpentina.storage.deal import Deal

__all__ = ["Exchange", "HostContext", "Message", "Screen", "Screens", "UploadResult"]


class Screens:
    """A message takes effect once, however often it comes.

    `StorageError` means that it has not yet: the host should keep it and try again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def answer(self, device: str, exchange: Exchange, context: HostContext) -> Screen:
        for tap in exchange.taps:
            self.tap(device, tap.message, tap.fields)
        screen = self.draw(device, context)
        if screen.question and not exchange.taps:  # A tap is answered first.
            continue_search(self._database, device, screen.question)
            return self.draw(device, context)
        return screen

    def tap(self, device: str, message: Message, fields: Mapping[str, object]) -> None:
        """`fields` has the action's name under `do`, and its arguments."""
        perform(self._database, device, message, partial(run_action, fields=fields))

    def receive(self, device: str, message: Message, result: UploadResult) -> None:
        perform(self._database, device, message, partial(take_in, result=result))

    def submit_deal(self, device: str, message_id: str, deal: Deal, jpeg: bytes) -> None:
        """Opens a deal that was read elsewhere at the device's match. `jpeg` is its photo."""
        perform(self._database, device, Message(message_id), partial(submit, deal=deal, jpeg=jpeg))

    def draw(self, device: str, context: HostContext) -> Screen:
        """Writes nothing."""
        return draw(self._database, device, context)
