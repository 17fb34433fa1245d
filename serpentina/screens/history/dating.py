"""Giving a match its date, for a sheet that was kept on paper."""

from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import clock, listings
from serpentina.storage.devices import Notice
from serpentina.storage.periods import FIRST_DAY, Calendar

NOON = 12  # The hour is not known, and noon is on the same date in most other time zones.


@action(Target.MATCH)
def date_match(device: Device, day: str, zone: str = "") -> None:
    """It comes after that day's other matches, so sheets keep the order in which they are dated."""
    match, calendar = device.target, Calendar(ZoneInfo(zone) if zone else None)
    if not (chosen := _parsed(day)) or not FIRST_DAY <= chosen <= calendar.today:
        device.state.notice = Notice([("date.refused", {"year": FIRST_DAY.year})], "error")
        return
    if chosen != calendar.day_of(match.started):
        others = listings.within(device.connection, calendar.days(chosen, chosen))
        after_them = [other.started + timedelta(microseconds=1) for other in others]
        started = max([min(calendar.at(chosen, NOON), clock.now()), *after_them])
        device.save(replace(match, started=started))
    device.state.dialog = None


def _parsed(day: str) -> date | None:
    try:
        return date.fromisoformat(day.strip())
    except ValueError:
        return None
