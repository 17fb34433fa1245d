"""Undoing, removing, moving, inserting and bringing back deals, each after a preview."""

from dataclasses import replace
from typing import NamedTuple

from scoring.errors import InputError
from serpentina.screens.deal import opening
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, failed_precondition
from serpentina.screens.taps.registry import action
from serpentina.storage import drafts, matches
from serpentina.storage.deal import Deal, typed_points
from serpentina.storage.devices import Dialog, SheetEdit
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match


class PreviewRow(NamedTuple):
    number: int | None  # None, for a deal that goes.
    points: int | None
    director: str
    former_director: str | None  # If it changes.
    is_new: bool = False


@action(Target.SHEET)
def plan_forgotten(device: Device, points: str, confirmed: str = "") -> None:
    dialog = device.state.dialog
    to = (dialog and dialog.to) or len(device.target.deals) or 1
    device.ask("insert", to=to, points=typed_points(points, confirmed))


@action(Target.SHEET)
def edit_sheet(
    device: Device, how: SheetEdit, number: int, to: int, points: int | None = None, item: str = ""
) -> None:
    state, before = device.state, device.target
    plan = Dialog(how, device.version, number, to, points, item)
    if problem := failed_precondition(target_of(plan), device.version, device):
        raise InputError(problem)
    after = edited(before, plan, device)
    if Target.BOARD in target_of(plan):
        drafts.erase(device.connection, device.draft.id)
    device.save(after, f"edited_{how}")
    state.dialog = None
    if how == "undo" and not after.is_over:
        is_own_match = after.id == state.match
        opening.put(device, Draft(before.deals[-1], after.id), showing=is_own_match)
    elif state.page in ("deal", "bin"):
        state.page, state.viewed = "sheet", after.id


def target_of(plan: Dialog) -> Target:
    inserts_draft = plan.kind == "insert" and plan.points is None
    return Target.SHEET | Target.BOARD if inserts_draft else Target.SHEET


def edited(match: Match, plan: Dialog, device: Device) -> Match:
    """The score sheet as the dialog would leave it. The preview shows this, and Save stores it."""
    match plan.kind:
        case "undo":
            return match.with_last_deal_undone()
        case "remove":
            return match.without_deal(plan.number)
        case "move":
            return match.with_deal_moved(plan.number, plan.to)
        case "insert" if plan.points is not None:
            return match.with_deal_inserted(plan.to, Deal(points=plan.points, agreed=True))
        case "insert" if (draft := device.draft).deal.is_recordable and not draft.is_correction:
            id = draft.deal.id if draft.match == match.id else ""
            return match.with_deal_inserted(plan.to, replace(draft.deal, id=id))
        case "restore" if history := matches.history(device.connection, match.id):
            for former in history.former_deals:
                if former.key == plan.item:
                    return match.with_deal_restored(former.number, former.deal)
    raise InputError(ScreenProblem.MATCH_CHANGED)


def preview_rows(before: Match, after: Match) -> list[PreviewRow]:
    rows = []
    for number, deal in enumerate(after.deals, 1):
        was, director = before.number_of(deal.id), after.director(number)
        former = before.director(was) if was and before.director(was) != director else None
        rows.append(PreviewRow(number, deal.points, director, former, before.find(deal.id) != deal))
    for number, deal in enumerate(before.deals, 1):
        if not after.find(deal.id):
            rows.insert(number - 1, PreviewRow(None, deal.points, before.director(number), None))
    return rows
