"""Telling the players that a record has fallen."""

from serpentina.screens.taps.device import Device
from serpentina.storage import records
from serpentina.storage.match import Match


def tell_broken_records(device: Device, match: Match) -> None:
    """Adds to the notice of the deal that was just recorded."""
    if notice := device.state.notice:
        notice.lines += [
            (f"record.new_{kind}", {"name": new.holder, "count": new.points, "was": old.points})
            for kind, old, new in records.broken_by_last_deal(device.connection, match)
        ]
