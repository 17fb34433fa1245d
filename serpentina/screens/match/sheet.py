"""The score sheet: as it is, as a mending would leave it, and as text to share."""

from typing import Any, NamedTuple

from serpentina.screens.match.chart import chart_of
from serpentina.screens.taps.device import Device
from serpentina.storage import changes
from serpentina.storage.match import Match
from serpentina.words import Words


class MendedRow(NamedTuple):
    number: int | None  # None, for a deal that goes.
    points: int | None
    director: str
    former_director: str | None  # If it changes.
    is_new: bool = False


def sheet_facts(device: Device, match: Match) -> dict[str, Any]:
    opened = device.state.opened
    return {
        "chart": chart_of(match.standing),
        "is_joined": match.id == device.state.match,
        "reversible": changes.reversible(device.connection, match),
        "unsaved": opened if opened and opened.is_changed and opened.match == match.id else None,
        "to_come": range(match.next_number, 0 if match.is_over else match.standing.length + 1),
    }


def mended_rows(before: Match, after: Match) -> list[MendedRow]:
    rows = []
    for number, deal in enumerate(after.deals, 1):
        was, director = before.number_of(deal), after.director(number)
        former = before.director(was) if was and before.director(was) != director else None
        rows.append(
            MendedRow(number, deal.points, director, former, not was or before.deal(was) != deal)
        )
    for number, deal in enumerate(before.deals, 1):
        if not after.number_of(deal):
            rows.insert(number - 1, MendedRow(None, deal.points, before.director(number), None))
    return rows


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
