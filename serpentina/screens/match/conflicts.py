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
from serpentina.storage import clock, matches
from serpentina.storage.checksums import hash_of
from serpentina.storage.deal import Deal
from serpentina.storage.match import Match
from serpentina.storage.merging import merged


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
    """The answer is a commit with both copies as parents, so it is never asked again."""
    connection = device.connection
    history = matches.history(connection, device.version.match)
    if not history or head not in history.other_heads:
        raise InputError(ScreenProblem.MATCH_CHANGED)
    other = replace(history.match(head), deleted=False)
    kept = other if which == "other" else history.match()
    matches.put(connection, merged(history.with_commit(kept, clock.now(), [history.head, head])))
    # Named by its content, so that two phones that both keep this copy make one match of it.
    second_id = hash_of(repr(other.sheet).encode())
    if which == "both" and not matches.summary(connection, second_id):
        matches.save(connection, replace(other, id=second_id))
    device.tell(f"kept_{which}")
