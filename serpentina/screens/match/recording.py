"""Putting deals on the score sheet, and changing them there."""

from dataclasses import replace

from scoring.errors import InputError
from serpentina.screens.deal.next_step import Step, next_step, twin_of
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.match.edits import mended
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, change_in
from serpentina.screens.taps.registry import action
from serpentina.storage import devices
from serpentina.storage.deal import Deal, typed_points
from serpentina.storage.devices import Dialog, Mending
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match

MOST_USUAL_POINTS = 40


@action(Target.SHEET | Target.BOARD)
def record(device: Device, despite: Step = Step.RECORD) -> None:
    """As the next deal. `despite` is the warning that the player has answered, if any."""
    record_if_due(device, device.target, despite)


def record_if_due(device: Device, match: Match, despite: Step = Step.RECORD) -> None:
    draft = device.draft
    step = next_step(draft, match, twin_of(device.connection, draft))
    is_offered = step in (Step.RECORD, Step.CONFIRM_REPEAT, Step.SETTLE_RIVAL)
    if is_offered and step in (Step.RECORD, despite) and draft.match == match.id:
        _add(device, match, draft.deal)
        device.state.new = None


@action(Target.SHEET)
def record_points(device: Device, points: str) -> None:
    if _are_meant(device, typed := typed_points(points)):
        _add(device, device.target, Deal(points=typed, agreed=True))
        device.state.dialog = None


def _are_meant(device: Device, points: int) -> bool:
    """140 is more likely a slip for 14, so it has to be given twice."""
    dialog = device.state.dialog
    if not dialog or points <= MOST_USUAL_POINTS or dialog.points == points:
        return True
    dialog.points = points
    device.complain(InputError(ScreenProblem.UNUSUAL_POINTS, points=points))
    return False


def _add(device: Device, match: Match, deal: Deal) -> None:
    if match.is_over or match.deleted:
        raise InputError(ScreenProblem.MATCH_CHANGED)
    number = match.next_number
    match = match.with_deal_inserted(number, deal)
    points = match.deal(number).points or 0
    device.save(match, "recorded", number=number, name=match.director(number), count=points)


@action(Target.SHEET | Target.BOARD)
def replace_deal(device: Device) -> None:
    """Saves a correction, or puts this table in the place of the one that another phone saw."""
    draft, state = device.draft, device.state
    if draft.deal.is_recordable:
        corrected = device.target.with_deal_replaced(draft.number, draft.deal)
        device.save(corrected, "corrected", number=draft.number)
        _close(device, draft)
        state.dialog = None


@action(Target.DRAFT)
def agree(device: Device, points: str) -> None:
    """On a recorded deal the dialog's Save is the last word."""
    if not _are_meant(device, typed := typed_points(points)):
        return
    draft = device.draft
    draft.change(replace(draft.deal, points=typed, agreed=True))
    device.state.dialog = None
    if not draft.recorded:
        return
    if problem := change_in(Target.SHEET, device.version, device):
        device.complain(InputError(problem))
    else:
        replace_deal(device)


@action(Target.DRAFT)
def discard(device: Device) -> None:
    device.set_aside(draft := device.draft)
    _close(device, draft)
    if device.state.set_aside is draft:
        device.tell("discarded")


def _close(device: Device, draft: Draft) -> None:
    if draft.recorded:
        device.state.opened = None
    else:
        device.state.new = None


@action(Target.NOTHING)
def bring_back(device: Device, draft: str) -> None:
    state = device.state
    if not (kept := state.set_aside) or kept.id != draft:
        raise InputError(ScreenProblem.BOARD_CHANGED)
    state.set_aside = None
    if kept.recorded:
        state.opened, state.page, state.viewed = kept, "deal", kept.match
    else:
        device.put_on_table(kept)


@action(Target.SHEET)
def take_waiting_deal(device: Device) -> None:
    match = device.target
    if not (
        deal := devices.waiting_deal(device.connection, match.id, match.next_number, device.id)
    ):
        raise InputError(ScreenProblem.BOARD_CHANGED)
    device.begin(deal)


@action(Target.MATCH)
def open_deal(device: Device, deal: str) -> None:
    state, match = device.state, device.target
    if state.opened and state.opened.is_changed:
        if (state.opened.match, state.opened.deal.id) != (match.id, deal):
            device.tell("unsaved_correction", number=state.opened.number)
    elif number := match.number_of(Deal(id=deal)):
        state.opened = Draft(match.deal(number), match.id, number, recorded=match.deal(number))
    else:
        raise InputError(ScreenProblem.MATCH_CHANGED)
    state.page, state.viewed = "deal", state.opened.match


@action(Target.SHEET)
def plan_forgotten(device: Device, points: str) -> None:
    to = len(device.target.deals) or 1
    device.state.dialog = Dialog("insert", device.version, to=to, points=typed_points(points))


@action(Target.SHEET)
def mend(device: Device, how: Mending, number: int, to: int, points: int | None = None) -> None:
    state, match = device.state, device.target
    uses_draft = how == "insert" and points is None
    if uses_draft and (problem := change_in(Target.BOARD, device.version, device)):
        raise InputError(problem)
    after = mended(match, Dialog(how, device.version, number, to, points), device)
    saved = device.save(after, f"mended_{how}")
    state.dialog = None
    if uses_draft:
        state.new = None
    elif how == "undo" and not state.new:
        device.put_on_table(Draft(match.deals[-1], saved.id, saved.next_number))
    elif state.page == "deal":
        state.page = "sheet"
