"""What stands at the top of a screen: how the last tap went, and what other phones have done."""

from datetime import datetime, timedelta
from typing import NamedTuple

from serpentina.screens.match import changes
from serpentina.screens.match.changes import Change
from serpentina.screens.taps.device import Device
from serpentina.storage import clock, listings, matches
from serpentina.storage.devices import Button, Notice
from serpentina.storage.match import Match

NEWS_LASTS = timedelta(minutes=1)
BETWEEN_REMINDERS = timedelta(days=14)
MOST_CHANGES = 4


class Notices(NamedTuple):
    own: Notice | None
    changes: list[Change]
    buttons: list[Button]

    @property
    def is_plain(self) -> bool:
        """Nothing in it needs a second look."""
        is_own_plain = not self.own or self.own.tone in ("news", "report")
        return is_own_plain and all(change.kind == "recorded" for change in self.changes)


def notices_for(device: Device, match: Match | None) -> Notices:
    own, told = device.state.notice, device.state.told_up_to
    own = own if own and _still_holds(own, device) else None
    was_refused = bool(own and own.tone == "error")
    is_relevant = told and (not match or match.id == told[0] or was_refused)
    history = matches.sound_history(device.connection, told[0]) if told and is_relevant else None
    buttons = list(own.buttons) if own else []
    if not told or not history:
        return Notices(own, [], buttons)
    found = changes.since(history, told[1])
    if not was_refused:
        # A new deal shows in the totals anyway. Other changes stay until the next deal or tap.
        last = max((at for at, one in enumerate(found) if one.kind == "recorded"), default=None)
        is_fresh = _is_within(history.commits[history.head].at, NEWS_LASTS)
        if last is not None:
            found = found[last:] if is_fresh and last == len(found) - 1 else found[last + 1 :]
    if found and history.match().deleted:
        buttons.append(Button.of("bin.bring_back", do="undelete_match", match=told[0]))
    return Notices(own, found[-MOST_CHANGES:], buttons)


def is_backup_due(device: Device) -> bool:
    at, change = device.state.last_backup or (None, 0)
    is_too_soon = at and _is_within(at, BETWEEN_REMINDERS)
    return not is_too_soon and listings.has_deals_since(device.connection, change)


def _still_holds(notice: Notice, device: Device) -> bool:
    if notice.about and matches.revision(device.connection, notice.about[0]) != notice.about[1]:
        return False
    return notice.tone != "news" or _is_within(notice.at, NEWS_LASTS)


def _is_within(moment: datetime, span: timedelta) -> bool:
    """In either direction, since the moment may come from a clock that was ahead."""
    return abs(clock.now() - moment) < span
