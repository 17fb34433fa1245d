"""Runs what a device sent: once, in one transaction, and wholly or not at all."""

import logging
import sqlite3
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from scoring.errors import InputError
from serpentina.screens.device import Device
from serpentina.screens.errors import ScreenProblem
from serpentina.storage import devices
from serpentina.storage.database import Database
from serpentina.storage.devices import Seen
from serpentina.storage.tidying import tidy


@dataclass(frozen=True)
class Message:
    id: Annotated[str, Field(min_length=1, max_length=64)]
    seen: Seen = field(default_factory=Seen)


def perform(
    database: Database, device_id: str, message: Message, action: Callable[[Device], None]
) -> None:
    with database.writing() as connection:
        if not devices.is_first_delivery(connection, message.id):
            return
        tidy(connection)
        device = Device(connection, device_id, message.seen, message.id)
        device.state.notice = None
        before = deepcopy(device.state)
        connection.execute("SAVEPOINT action")
        try:
            action(device)
        except sqlite3.Error:
            raise
        except Exception as error:  # Or the page would send it for ever, ahead of all later taps.
            if not isinstance(error, InputError):
                logging.getLogger(__name__).exception("A tap could not be carried out.")
                error = InputError(ScreenProblem.UNEXPECTED)
            connection.execute("ROLLBACK TO action")
            device.state = before
            device.complain(error)
        device.catch_up()
        device.note_what_was_seen()
        devices.save(connection, device_id, device.state)
