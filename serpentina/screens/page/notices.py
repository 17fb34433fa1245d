"""What stands at the top of a screen: how the last tap went, and what other phones have done."""

from datetime import timedelta
from typing import NamedTuple

from serpentina.screens.taps.device import Device
from serpentina.storage import changes, clock, listings
from serpentina.storage.changes import Entry, Kind
from serpentina.storage.devices import Notice
from serpentina.storage.match import Match

NEWS_LASTS = timedelta(minutes=1)
BETWEEN_REMINDERS = timedelta(days=14)
MOST_CHANGES = 4
UNDOES = {Kind.RESUMED: Kind.ENDED, Kind.UNDELETED: Kind.DELETED}


class Notices(NamedTuple):
    own: Notice | None
    changes: list[Entry]
    changed: Match | None  # The match that those are about, which may be deleted.


def notices_for(device: Device, match: Match | None) -> Notices:
    own, told = device.state.notice, device.state.told_up_to
    if own and not _still_holds(own, device):
        own = None
    changed = None
    if told and (not match or match.id == told[0] or (own and own.tone == "error")):
        changed = device.load(told[0], even_deleted=True)
    if not told or not changed:
        return Notices(own, [], None)
    was_refused = bool(own and own.tone == "error")
    entries = [
        entry
        for entry in changes.since(device.connection, *told)
        if was_refused or (entry.device != device.id and _is_news(entry, changed))
    ]
    if (draft := device.state.draft) and draft.number < changed.next_number and not was_refused:
        # The question under the open deal already says what was recorded in its place.
        entries = [entry for entry in entries if entry.change.kind is not Kind.RECORDED]
    return Notices(own, (entries if was_refused else _net(entries))[-MOST_CHANGES:], changed)


def is_backup_due(device: Device) -> bool:
    settled = device.state.backup_settled_at
    if settled and clock.now() - settled < BETWEEN_REMINDERS:
        return False
    return listings.has_changes(device.connection, since=settled)


def _net(entries: list[Entry]) -> list[Entry]:
    """Without what was done and then undone."""
    left: list[Entry] = []
    for entry in entries:
        undone = [one for one in left if one.change.kind is UNDOES.get(entry.change.kind)]
        left = [one for one in left if one not in undone] if undone else [*left, entry]
    return left


def _still_holds(notice: Notice, device: Device) -> bool:
    if notice.about:
        match = device.load(notice.about[0], even_deleted=True)
        if not match or match.revision != notice.about[1]:
            return False
    return notice.tone != "news" or clock.now() - notice.at < NEWS_LASTS


def _is_news(entry: Entry, match: Match) -> bool:
    """A new deal shows in the totals anyway. Any other change stays until the player has tapped."""
    is_fresh = entry.revision == match.revision and clock.now() - entry.at < NEWS_LASTS
    return entry.change.kind is not Kind.RECORDED or is_fresh
