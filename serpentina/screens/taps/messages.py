"""Runs what a device sent: once, in one transaction, and wholly or not at all."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from serpentina.screens.errors import RepeatedTapError, as_input_error
from serpentina.screens.taps.device import Device
from serpentina.storage import devices, matches, photos
from serpentina.storage.database import Database
from serpentina.storage.devices import ScreenVersion


@dataclass(frozen=True)
class Message:
    id: Annotated[str, Field(min_length=1, max_length=64)]
    version: ScreenVersion = field(default_factory=ScreenVersion)


@dataclass(frozen=True)
class Tap:
    message: Message
    fields: dict[str, Any]


@dataclass(frozen=True)
class Exchange:
    """The page's one request: it sends its waiting taps, and wants its screen."""

    taps: list[Tap]
    shown: str = ""  # The digest of the screen that the page has.
    # The latest change of tab. It is only drawn, until the page sends it ahead of a real tap.
    route: Tap | None = None


def perform(
    database: Database, device_id: str, message: Message, action: Callable[[Device], None]
) -> None:
    with database.write_transaction() as connection:
        if devices.was_processed(connection, message.id):
            return
        devices.mark_processed(connection, message.id)
        last_change = matches.last_change(connection)
        device = Device(connection, device_id, message.version, message.id)
        connection.execute("SAVEPOINT action")
        try:
            action(device)
        except RepeatedTapError:
            return
        except sqlite3.Error:
            raise
        except Exception as error:  # Or the page would send it for ever, ahead of all later taps.
            connection.execute("ROLLBACK TO action")
            device = Device(connection, device_id, message.version, message.id)
            device.show_error(as_input_error(error, "A tap could not be carried out."))
        device.note_what_was_seen(has_saved=matches.last_change(connection) != last_change)
        devices.save(connection, device_id, device.state)
        photos.erase_unused(connection)
