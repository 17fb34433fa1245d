"""The score sheet as a dialog would leave it. The preview shows this, and the action stores it."""

from scoring.errors import InputError
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.taps.device import Device
from serpentina.storage import changes
from serpentina.storage.deal import Deal
from serpentina.storage.devices import Dialog
from serpentina.storage.match import Match


def mended(match: Match, plan: Dialog, device: Device) -> Match:
    match plan.kind:
        case "undo":
            return match.with_last_deal_undone()
        case "remove":
            return match.without_deal(plan.number)
        case "move":
            return match.with_deal_moved(plan.number, plan.to)
        case "insert" if plan.points is not None:
            return match.with_deal_inserted(plan.to, Deal(points=plan.points, agreed=True))
        case "insert" if device.draft.deal.is_recordable and not device.draft.recorded:
            return match.with_deal_inserted(plan.to, device.draft.deal)
        case "restore":
            for entry in changes.reversible(device.connection, match):
                if entry.id == plan.number and (former := entry.change.before):
                    return match.with_deal_restored(entry.change.number, former)
    raise InputError(ScreenProblem.MATCH_CHANGED)
