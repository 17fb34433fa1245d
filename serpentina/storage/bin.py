"""What players have deleted: matches, deals and drafts. Only a player deletes it for good."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from scoring.errors import InputError
from serpentina.storage import devices, drafts, listings, matches, photos, players
from serpentina.storage.deal import Deal
from serpentina.storage.history import FormerDeal
from serpentina.storage.match import Match
from serpentina.storage.matches import Summary


class Item(NamedTuple):
    """A whole match, a former deal of one, or a discarded draft with or without a match."""

    id: str
    summary: Summary | None
    deal: Deal | None = None
    former: FormerDeal | None = None
    is_replaced: bool = False  # The former deal is still on the score sheet, in another form.


def items(connection: Connection, matches_listed: int) -> list[Item]:
    """The deals and drafts of a deleted match are not listed: they go and come with it."""
    found = [Item(one.match.id, one) for one in listings.deleted(connection, matches_listed)]
    for summary in listings.with_former_deals(connection, matches_listed):
        with suppress(InputError):
            found += former_deals(connection, summary.match.id)
    for draft in drafts.discarded(connection):
        with suppress(InputError):
            own = matches.summary(connection, draft.match)
            found += [Item(draft.id, own, draft.deal)] * (not (own and own.match.deleted))
    return found


def former_deals(connection: Connection, match_id: str) -> list[Item]:
    """Without one that was undone and now waits as the open deal."""
    if not (history := matches.history(connection, match_id)):
        return []
    match, summary = history.match(), matches.summary(connection, match_id)
    waiting = drafts.open_deal(connection, match)
    return [
        Item(f"{match_id}/{one.key}", summary, one.deal, one, bool(match.find(one.deal.id)))
        for one in history.former_deals
        if not waiting or waiting.deal.entry != one.deal.entry
    ]


def erase(connection: Connection, item: Item) -> None:
    match = item.summary.match if item.summary else None
    if match and item.former and (history := matches.history(connection, match.id)):
        matches.put(connection, history.without([item.former]))
    elif match and not item.deal:
        _erase_match(connection, match)
    else:
        drafts.erase(connection, item.id)


def _erase_match(connection: Connection, match: Match) -> None:
    connection.execute("DELETE FROM matches WHERE id = ?", (match.id,))
    drafts.erase_all_of(connection, match.id)
    photos.set_used(connection, match.id)
    players.forget_idle(connection, match.names)


def clean_up_devices(connection: Connection) -> None:
    """After erasing: notices may name the players, and the count of changes may have fallen."""
    for device, state in devices.load_all(connection):
        state.notice = None
        if backup := state.last_backup:
            state.last_backup = backup[0], min(backup[1], matches.last_change(connection))
        state.player = players.known_as(connection, state.player or "")
        state.opponent = players.known_as(connection, state.opponent or "")
        devices.save(connection, device, state)
