"""The score sheet, on screen and as text to share."""

from typing import Any

from serpentina.screens.match.chart import chart_of
from serpentina.screens.match.conflicts import conflict_in
from serpentina.screens.taps.device import Device
from serpentina.storage import bin, drafts
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match
from serpentina.words import Words


def sheet_facts(device: Device, match: Match) -> dict[str, Any]:
    return {
        "chart": chart_of(match.standing),
        "is_joined": match.id == device.state.match,
        "conflict": conflict_in(device.connection, match),
        "unsettled": unsettled(device, match),
        "in_bin": len(bin.former_deals(device.connection, match.id)),
        "to_come": range(match.next_number, 0 if match.is_over else match.standing.length + 1),
    }


def unsettled(device: Device, match: Match) -> list[Draft]:
    """Unsaved corrections, and other tables that came for a deal after it was recorded."""
    return [one for one in drafts.of_match(device.connection, match) if match.find(one.deal.id)]


def as_text(match: Match, words: Words) -> str:
    standing = match.standing
    (first, second), totals = match.names, standing.totals
    outcome = (
        words("match.ended_early")
        if standing.winner is None
        else words("match.winner", name=match.names[standing.winner])
    )
    points = [str(deal.points) for deal in match.deals[: standing.played]]
    sums = [f"{name}: {' + '.join(points[seat::2]) or 0}" for seat, name in enumerate(match.names)]
    return "\n".join([f"Serpentina: {first} {totals[0]} : {totals[1]} {second}", outcome, *sums])
