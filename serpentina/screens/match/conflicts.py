"""Two copies of a match that contradict each other. The players choose, on its score sheet."""

from dataclasses import replace
from itertools import zip_longest
from sqlite3 import Connection
from typing import Literal, NamedTuple

from scoring.errors import InputError
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import devices, drafts, listings, matches
from serpentina.storage.checksums import hash_of
from serpentina.storage.deal import Deal
from serpentina.storage.match import Match


class Conflict(NamedTuple):
    head: str  # The other copy's latest commit.
    other: Match
    deals: list[tuple[int, Deal | None, Deal | None]]  # Those that differ, with their numbers.


def conflict_in(connection: Connection, match: Match) -> Conflict | None:
    """If there are several, they are asked one after another."""
    if not (history := matches.history(connection, match.id)) or not history.other_heads:
        return None
    other = history.match(head := history.other_heads[0])
    pairs = enumerate(zip_longest(match.deals, other.deals), 1)
    differing = [(at, a, b) for at, (a, b) in pairs if not (a and b and a.says_the_same_as(b))]
    return Conflict(head, other, differing)


@action(Target.SHEET)
def settle_conflict(device: Device, head: str, which: Literal["here", "other", "both"]) -> None:
    """The answer is a commit with both copies as parents, so restoring them does not ask again."""
    connection = device.connection
    history = matches.history(connection, device.version.match)
    if not history or head not in history.other_heads:
        raise InputError(ScreenProblem.MATCH_CHANGED)
    heads = [history.head, head]
    # With "both", the hashes decide which copy keeps the id, so that two phones decide alike.
    kept, second = {"here": heads, "other": heads[::-1], "both": sorted(heads)}[which]
    if which == "both":
        fork = replace(history.match(second), id=hash_of(second.encode()), deleted=False)
        if not listings.find(connection, fork.id):
            matches.save(connection, fork)
        if second == history.head:
            _move_phones(device, history.match(), fork.id)
    matches.save(connection, replace(history.match(kept), deleted=False), heads)
    device.tell(f"kept_{which}")


def _move_phones(device: Device, match: Match, to: str) -> None:
    """They stay with the copy that they were playing, and so do its drafts."""
    connection = device.connection
    for draft in drafts.of_match(connection, match):
        drafts.save(connection, replace(draft, match=to))
    for id, state in [*devices.load_all(connection), (device.id, device.state)]:
        state.match, state.viewed = (
            to if one == match.id else one for one in (state.match, state.viewed)
        )
        devices.save(connection, id, state)
