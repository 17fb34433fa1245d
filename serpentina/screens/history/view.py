"""The Matches tab and a player's page."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from serpentina.screens.taps.device import Device
from serpentina.storage import listings, players, renaming
from serpentina.storage.matches import Summary
from serpentina.storage.names import player_key

MATCHES_PER_PAGE, PLAYERS_PER_PAGE, FEW = 20, 12, 5


@dataclass
class Tally:
    name: str = ""
    wins: int = 0
    losses: int = 0
    scored: int = 0
    conceded: int = 0


def standings(evening: list[Summary]) -> list[Tally]:
    """By wins, then by the balance of points. Matches under way count for points."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    for match in (summary.match for summary in evening):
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
        "conflicts": listings.with_conflicts(connection, FEW),
        "tonight": standings(listings.tonight(connection)),
        "live": live,
        "past": [match for match in listed[: pages * MATCHES_PER_PAGE] if match not in live],
        "players": names[: pages * PLAYERS_PER_PAGE],
        "has_more": len(listed) > pages * MATCHES_PER_PAGE or len(names) > pages * PLAYERS_PER_PAGE,
    }


def player_facts(device: Device, name: str) -> dict[str, Any]:
    record = players.record_of(device.connection, name)
    best = [
        (match, match.deal(number))
        for id, number in record.best_deals[:FEW]
        if (match := device.load(id))
    ]
    # Of equal deals, one with cards is the one to show.
    match, deal = max(best, key=lambda found: bool(found[1].table), default=(None, None))
    merged = renaming.merged_into(device.connection, name)
    return {"record": record, "best_match": match, "best": deal, "merged": merged}
