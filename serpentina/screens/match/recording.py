"""Putting deals on the score sheet, and correcting them there."""

from dataclasses import replace

from scoring.errors import InputError
from serpentina.screens.deal import opening
from serpentina.screens.deal.entering import Place
from serpentina.screens.deal.next_step import WARNINGS, Step, duplicate_of, next_step
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.history.records import tell_broken_records
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, failed_precondition
from serpentina.screens.taps.registry import action
from serpentina.storage import drafts
from serpentina.storage.deal import Deal, typed_points
from serpentina.storage.editor import Editor
from serpentina.storage.match import Match


@action(Target.SHEET | Target.BOARD)
def record(device: Device, despite: Step = Step.RECORD) -> None:
    """As the next deal. `despite` is the warning that the player has answered, if any."""
    record_if_due(device, device.target, despite)


def record_if_due(device: Device, match: Match, despite: Step = Step.RECORD) -> None:
    draft = device.draft
    step = next_step(draft, match, duplicate_of(device.connection, draft))
    is_due = step is Step.RECORD or (step is despite and step in WARNINGS)
    if is_due and draft.match == match.id:
        add_deal(device, match, draft.deal)
        drafts.erase(device.connection, draft.id)
        device.state.page = "play"


@action(Target.SHEET)
def record_points(device: Device, points: str, confirmed: str = "") -> None:
    add_deal(device, device.target, Deal(points=typed_points(points, confirmed), agreed=True))
    device.state.dialog = None


def add_deal(device: Device, match: Match, deal: Deal) -> None:
    if match.is_over:
        raise InputError(ScreenProblem.MATCH_CHANGED)
    number = match.next_number
    match = match.with_deal_inserted(number, replace(deal, id=device.next_deal_id(match)))
    points = match.deal(number).points or 0
    device.save(match, "recorded", number=number, name=match.director(number), count=points)
    device.offer("deal.undo", do="edit_sheet", how="undo", number=0, to=0)
    tell_broken_records(device, match)
    device.say("points", name=match.director(number), count=points)
    for side in match.sides:
        device.say("total", name=match.names[side], total=match.standing.totals[side])
    if (winner := match.standing.winner) is not None:
        device.say("winner", name=match.names[winner])


@action(Target.SHEET | Target.BOARD)
def replace_deal(device: Device) -> None:
    """Saves a correction, or puts this table in the place of the one that another phone saw."""
    draft, match = device.draft, device.target
    if draft.deal.is_recordable and (number := match.number_of(draft.deal.id)):
        device.save(match.with_deal_replaced(number, draft.deal), "corrected", number=number)
        device.state.page = device.state.after_deal if draft.is_correction else "play"
        device.state.dialog = None


@action(Target.BOARD)
def agree(device: Device, points: str, confirmed: str = "") -> None:
    """On a recorded deal, the dialog's Save also saves the correction."""
    with device.editing() as (_, draft):
        draft.change(replace(draft.deal, points=typed_points(points, confirmed), agreed=True))
    device.state.dialog = None
    if not draft.is_correction:
        return
    if problem := failed_precondition(Target.SHEET, device.version, device):
        device.show_error(InputError(problem))
    else:
        replace_deal(device)


@action(Target.BOARD)
def discard(device: Device) -> None:
    """Of a photo that showed no table, only that photo goes."""
    draft = device.draft
    if draft.deal.is_refused and draft.has_earlier_table:
        with device.editing() as (_, draft):
            while draft.deal.is_refused or draft.deal.is_blank:
                draft.undo()
        return
    if drafts.load(device.connection, draft.id):
        opening.discard(device, draft, "discarded")
    device.state.page = device.state.after_deal if draft.is_correction else "play"


@action(Target.NOTHING)
def open_deal(device: Device, match: str, deal: str, cell: Place | None = None) -> None:
    if not device.require(match).find(deal):
        raise InputError(ScreenProblem.MATCH_CHANGED)
    state = device.state
    state.after_deal = "play" if state.page == "play" else "sheet"
    state.page, state.viewed, state.deal, state.editor = "deal", match, deal, Editor()
    device.editor_of(device.draft).select(cell)
