"""Starting, joining, changing, ending and deleting matches."""

from dataclasses import replace
from typing import Literal

from scoring import Runs
from serpentina.screens.deal import opening
from serpentina.screens.match.recording import record_if_due
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, failed_precondition
from serpentina.screens.taps.registry import action
from serpentina.storage import clock, drafts, listings, players, renaming
from serpentina.storage.match import Match, new_id
from serpentina.storage.names import checked_names

Opener = Literal["first", "second"]  # Which of the form's two names directs the first deal.


@action(Target.NOTHING)
def start_match(
    device: Device, first: str, second: str, opener: Opener = "first", another: bool = False
) -> None:
    """Started from a scored deal, the match takes that as its first."""
    names = _as_known(device, first, second, opener)
    if not another and listings.under_way_between(device.connection, names):
        device.ask("same_players", names=names)
        return
    is_from_deal = not failed_precondition(Target.BOARD, device.version, device)
    match = device.save(Match(new_id(), names, clock.now(), device.house_rule))
    join(device, match.id)
    if is_from_deal and device.draft_on_screen():
        record_if_due(device, match)


@action(Target.NOTHING)
def pick_player(device: Device, name: str) -> None:
    """The first name tapped directs first. The second starts the match."""
    if not (dialog := device.state.dialog) or dialog.kind != "new_match":
        return
    if dialog.names in ((), (name,)):
        dialog.names = () if dialog.names else (name,)
    else:
        start_match(device, dialog.names[0], name)


@action(Target.MATCH)
def rematch(device: Device) -> None:
    """If the other player has just tapped it too, this joins theirs."""
    former = device.target
    first, second = reversed(former.names)
    begun = listings.under_way_between(device.connection, former.names)
    if begun and not begun.points:
        join(device, begun.id)
    else:
        start_match(device, first, second)


@action(Target.NOTHING)
def join(device: Device, match: str) -> None:
    """If the screen showed a draft that has no match under way, it moves into this match."""
    state, joined = device.state, device.require(match)
    shown = None if failed_precondition(Target.DRAFT, device.version, device) else device.draft
    home = device.load(shown.match) if shown else None
    state.match, state.viewed, state.page, state.dialog = match, None, "play", None
    if shown and not shown.is_correction and (not home or home.is_over):
        drafts.erase(device.connection, shown.id)
        opening.offer(device, opening.as_next_deal(device, replace(shown, director=None), joined))
        for later in drafts.waiting(device.connection, home) if home else ():
            drafts.save(device.connection, replace(later, match=joined.id, director=None))
    elif own := drafts.of_device(device.connection, device.id):
        opening.discard(device, own, "other_table_binned")


@action(Target.NOTHING)
def leave_match(device: Device) -> None:
    if device.state.match == device.version.match:
        device.state.match = None


@action(Target.SHEET)
def resume(device: Device) -> None:
    join(device, device.save(replace(device.target, ended_early=False)).id)


@action(Target.SHEET)
def change_match(device: Device, first: str, second: str, opener: Opener, runs: Runs) -> None:
    renaming.respell(device.connection, device.target.names, checked_names(first, second))
    match = device.target
    names = _as_known(device, first, second, opener)
    news = "rescored" if runs is not match.runs else None
    device.save(match.with_names(*names).counted_as(runs), news)
    device.state.dialog = None


@action(Target.SHEET)
def end_match(device: Device) -> None:
    device.save(device.target.ended(), "ended")
    device.state.dialog = None


@action(Target.SHEET)
def delete_match(device: Device) -> None:
    device.save(replace(device.target, deleted=True), "deleted")
    device.offer("bin.bring_back", do="undelete_match", match=str(device.version.match))
    device.state.page, device.state.dialog, device.state.viewed = "matches", None, None


def _as_known(device: Device, first: str, second: str, opener: Opener) -> tuple[str, str]:
    one, other = players.pair_meant_by(device.connection, first, second)
    return (one, other) if opener == "first" else (other, one)
