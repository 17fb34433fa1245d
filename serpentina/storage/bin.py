"""What players have deleted: matches, deals and drafts. Only a player deletes it for good."""

from sqlite3 import Connection
from typing import NamedTuple

from serpentina.storage import devices, drafts, listings, matches, players
from serpentina.storage.deal import Deal
from serpentina.storage.history import FormerDeal
from serpentina.storage.summary import Summary


class Item(NamedTuple):
    """A whole match, a former deal of one, or a discarded draft with or without a match."""

    id: str
    match: Summary | None
    deal: Deal | None = None
    former: FormerDeal | None = None
    is_replaced: bool = False  # The former deal is still on the score sheet, in another form.


def items(connection: Connection, matches_listed: int) -> list[Item]:
    """The deals and drafts of a deleted match are not listed: they go and come with it."""
    found = [Item(match.id, match) for match in listings.deleted(connection, matches_listed)]
    for match in listings.with_former_deals(connection, matches_listed):
        found += former_deals(connection, match.id)
    for draft in drafts.discarded(connection):
        own = listings.find(connection, draft.match)
        if not own or own.status != "deleted":
            found.append(Item(draft.id, own, draft.deal))
    return found


def former_deals(connection: Connection, match_id: str) -> list[Item]:
    """Without one that was undone and now waits as the open deal."""
    if not (history := matches.sound_history(connection, match_id)):
        return []
    match, summary = history.match(), listings.find(connection, match_id)
    waiting = drafts.open_deal(connection, match)
    return [
        Item(f"{match_id}/{one.key}", summary, one.deal, one, bool(match.find(one.deal.id)))
        for one in history.former_deals
        if not waiting or waiting.deal.entry != one.deal.entry
    ]


def erase(connection: Connection, item: Item) -> None:
    if item.match and item.former and (history := matches.history(connection, item.match.id)):
        matches.put(connection, history.without([item.former]))
    elif item.deal:
        drafts.erase(connection, item.id)
    else:
        matches.erase(connection, item.id)


def clean_up_devices(connection: Connection) -> None:
    """After erasing, since notices and pages may name the players."""
    for device, state in devices.load_all(connection):
        state.notice = None
        state.player = players.known_as(connection, state.player or "")
        state.opponent = players.known_as(connection, state.opponent or "")
        devices.save(connection, device, state)
