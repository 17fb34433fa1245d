"""The score sheet."""

from typing import Any

from serpentina.screens.match.chart import chart_of
from serpentina.screens.match.conflicts import conflict_in
from serpentina.screens.taps.device import Device
from serpentina.storage import bin, drafts
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match


def sheet_facts(device: Device, match: Match) -> dict[str, Any]:
    return {
        "chart": chart_of(match.standing),
        "is_joined": match.id == device.state.match,
        "conflict": conflict_in(device.connection, match),
        "pending_drafts": pending_drafts(device, match),
        "in_bin": len(bin.former_deals(device.connection, match.id)),
        "to_come": range(match.next_number, 0 if match.is_over else match.standing.length + 1),
    }


def pending_drafts(device: Device, match: Match) -> list[Draft]:
    """Unsaved corrections, and other tables that came for a deal after it was recorded."""
    return [one for one in drafts.of_match(device.connection, match) if match.find(one.deal.id)]
