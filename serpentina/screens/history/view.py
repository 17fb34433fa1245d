"""The Matches tab and a player's page."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from serpentina.screens.taps.device import Device
from serpentina.storage import listings, players
from serpentina.storage.deal import Deal
from serpentina.storage.listings import Summary
from serpentina.storage.match import Match
from serpentina.storage.names import player_key

MATCHES_PER_PAGE, PLAYERS_PER_PAGE, FEW = 20, 12, 5


@dataclass
class Tally:
    name: str = ""
    wins: int = 0
    losses: int = 0
    scored: int = 0
    conceded: int = 0


class Conflict(NamedTuple):
    here: Match
    copy: Match
    deals: list[tuple[int, Deal | None, Deal | None]]  # Those that differ, with their numbers.


def standings(evening: list[Summary]) -> list[Tally]:
    """By wins, then by the balance of points. Matches under way count for points."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    for match in evening:
        winner, totals = match.standing.winner, match.standing.totals
        for seat, name in enumerate(match.names):
            tally = tallies[player_key(name)]
            tally.name = tally.name or name
            tally.wins += winner == seat
            tally.losses += winner == 1 - seat
            tally.scored += totals[seat]
            tally.conceded += totals[1 - seat]
    return sorted(tallies.values(), key=lambda t: (-t.wins, t.losses, t.conceded - t.scored))


def overview_facts(device: Device) -> dict[str, Any]:
    connection, pages = device.connection, device.state.listed_pages
    listed = listings.latest(connection, pages * MATCHES_PER_PAGE + 1)
    names = players.latest(connection, pages * PLAYERS_PER_PAGE + 1)
    live = listings.under_way(connection, pages * FEW)
    return {
        "conflicts": [
            _conflict(here, copy)
            for summary in listings.conflicts(connection, FEW)
            if (here := device.load(summary.copy_of, even_deleted=True))
            and (copy := device.load(summary.id))
        ],
        "tonight": standings(listings.tonight(connection)),
        "live": live,
        "past": [match for match in listed[: pages * MATCHES_PER_PAGE] if match not in live],
        "players": names[: pages * PLAYERS_PER_PAGE],
        "deleted": listings.deleted(connection, pages * MATCHES_PER_PAGE),
        "has_more": len(listed) > pages * MATCHES_PER_PAGE or len(names) > pages * PLAYERS_PER_PAGE,
    }


def _conflict(here: Match, copy: Match) -> Conflict:
    pairs = enumerate(zip_longest(here.deals, copy.deals), 1)
    differing = [(at, a, b) for at, (a, b) in pairs if not (a and b and a.says_the_same_as(b))]
    return Conflict(here, copy, differing)


def player_facts(device: Device, name: str) -> dict[str, Any]:
    record = players.record_of(device.connection, name)
    match_id, number = record.best_deal or (None, 0)
    best_match = device.load(match_id)
    return {
        "record": record,
        "best_match": best_match,
        "best": best_match and best_match.deal(number),
    }
