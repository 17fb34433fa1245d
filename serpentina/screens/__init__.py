"""What a player sees and does. A host hands in taps or an upload's outcome, and gets a screen."""

from collections.abc import Mapping
from functools import partial

from serpentina.screens.actions import run_action
from serpentina.screens.arrivals import Arrival, take_in
from serpentina.screens.messages import Exchange, Message, perform
from serpentina.screens.thinking import think
from serpentina.screens.views.screen import Screen, Surroundings, draw
from serpentina.storage.database import Database

__all__ = ["Arrival", "Exchange", "Message", "Screen", "Screens", "Surroundings"]


class Screens:
    """A message takes effect once, however often it comes.

    `StorageError` means that it has not yet: the host should keep it and try again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def answer(self, device: str, exchange: Exchange, surroundings: Surroundings) -> Screen:
        for tap in exchange.taps:
            self.tap(device, tap.message, tap.fields)
        screen = self.draw(device, surroundings)
        if screen.question and not exchange.taps:  # A tap is answered first.
            think(self._database, device, screen.question)
            return self.draw(device, surroundings)
        return screen

    def tap(self, device: str, message: Message, fields: Mapping[str, object]) -> None:
        """`fields` has the action's name under `do`, and its arguments."""
        perform(self._database, device, message, partial(run_action, fields=fields))

    def receive(self, device: str, message: Message, arrival: Arrival) -> None:
        perform(self._database, device, message, partial(take_in, arrival=arrival))

    def draw(self, device: str, surroundings: Surroundings) -> Screen:
        """Writes nothing."""
        return draw(self._database, device, surroundings)
