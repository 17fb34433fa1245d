"""Starting, joining, changing, ending and deleting matches."""

from dataclasses import replace
from typing import Literal

from scoring import Runs
from serpentina.screens.match.recording import record_if_due
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, change_in
from serpentina.screens.taps.registry import action
from serpentina.storage import clock, listings, players
from serpentina.storage.backup import merging
from serpentina.storage.devices import Dialog
from serpentina.storage.match import Match, new_id
from serpentina.storage.names import checked_names, player_key

Opener = Literal["first", "second"]  # Which of the form's two names directs the first deal.


@action(Target.NOTHING)
def start_match(
    device: Device,
    first: str,
    second: str,
    runs: Runs,
    opener: Opener = "first",
    another: bool = False,
) -> None:
    """Started from a scored deal, the match takes that as its first."""
    names = _as_known(device, first, second, opener)
    if not another and listings.under_way_between(device.connection, names):
        device.state.dialog = Dialog("same_players", device.version, names=names, runs=runs)
        return
    is_from_deal = not change_in(Target.BOARD, device.version, device)
    device.join(match := device.save(Match(new_id(), names, clock.now(), runs)))
    if is_from_deal and device.state.new:
        record_if_due(device, match)


@action(Target.NOTHING)
def pick_player(device: Device, name: str, runs: Runs) -> None:
    """The first name tapped directs first. The second starts the match."""
    if not (dialog := device.state.dialog) or dialog.kind != "new_match":
        return
    if dialog.names in ((), (name,)):
        dialog.names = () if dialog.names else (name,)
    else:
        start_match(device, dialog.names[0], name, runs)


@action(Target.MATCH)
def rematch(device: Device) -> None:
    """If the other player has just tapped it too, this joins theirs."""
    former = device.target
    first, second = reversed(former.names)
    begun = listings.under_way_between(device.connection, former.names)
    if begun and not begun.standing.played and (match := device.load(begun.id)):
        device.join(match)
    else:
        start_match(device, first, second, former.runs)


@action(Target.MATCH)
def join(device: Device) -> None:
    device.join(device.target)


@action(Target.SHEET)
def resume(device: Device) -> None:
    device.join(device.save(replace(device.target, ended_early=False)))


@action(Target.SHEET)
def change_match(device: Device, first: str, second: str, opener: Opener, runs: Runs) -> None:
    match = device.target
    names = _as_known(device, first, second, opener)
    typed = checked_names(first, second)
    for name in typed:  # A new spelling of a name here is meant for the player.
        if name not in match.names and player_key(name) in map(player_key, match.names):
            players.rename(device.connection, name, name)
            match, names = device.target, _as_known(device, first, second, opener)
    news = "rescored" if runs is not match.runs else None
    device.save(replace(match, names=names).counted_as(runs), news)
    device.state.dialog = None


@action(Target.SHEET)
def end_match(device: Device) -> None:
    device.save(device.target.ended(), "ended")
    device.state.dialog = None


@action(Target.SHEET)
def delete_match(device: Device) -> None:
    device.save(replace(device.target, deleted=True), "deleted")
    device.state.page, device.state.dialog, device.state.viewed = "matches", None, None


@action(Target.SHEET)
def undelete_match(device: Device) -> None:
    match = device.save(replace(device.target, deleted=False), "undeleted")
    device.state.page, device.state.viewed = "sheet", match.id


@action(Target.SHEET)
def settle_conflict(device: Device, copy: str, which: merging.Keep) -> None:
    if (other := device.load(copy)) and other.copy_of == device.version.match:
        merging.settle(device.connection, other, which, device.id)
        device.tell(f"kept_{which}")


def _as_known(device: Device, first: str, second: str, opener: Opener) -> tuple[str, str]:
    one, other = (
        players.known_as(device.connection, name) or name for name in checked_names(first, second)
    )
    return (one, other) if opener == "first" else (other, one)
