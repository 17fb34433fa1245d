"""Renaming and merging players."""

from scoring.errors import InputError
from serpentina.screens.errors import RepeatedTapError, ScreenProblem
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import players, renaming


@action(Target.PLAYER)
def rename_player(device: Device, name: str) -> None:
    device.state.player = renaming.rename(device.connection, str(device.version.player), name)
    device.state.dialog = None


@action(Target.PLAYER)
def merge_players(device: Device, into: str) -> None:
    if players.known_as(device.connection, into) != into:
        raise InputError(ScreenProblem.PLAYER_CHANGED)
    _merge(device, str(device.version.player), into)


@action(Target.NOTHING)
def merge_namesakes(device: Device, name: str, into: str) -> None:
    if {name, into} in map(set, players.namesakes(device.connection)):
        _merge(device, name, into)
    elif name in renaming.merged_into(device.connection, into):
        raise RepeatedTapError
    else:
        raise InputError(ScreenProblem.PLAYER_CHANGED)


def _merge(device: Device, name: str, into: str) -> None:
    renaming.merge(device.connection, name, into)
    device.state.player, device.state.dialog = into, None
    device.tell("merged", first=name, second=into)


@action(Target.PLAYER)
def undo_merge(device: Device, former: str) -> None:
    name = str(device.version.player)
    renaming.undo_merge(device.connection, name, former)
    device.tell("unmerged", first=former, second=name)
