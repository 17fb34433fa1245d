"""Renaming and merging players."""

from scoring.errors import InputError
from serpentina.screens.errors import ScreenProblem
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
    name = str(device.version.player)
    if players.known_as(device.connection, into) != into:
        raise InputError(ScreenProblem.PLAYER_CHANGED)
    renaming.merge(device.connection, name, into)
    device.state.player, device.state.dialog = into, None
    device.tell("merged", first=name, second=into)


@action(Target.PLAYER)
def undo_merge(device: Device, former: str) -> None:
    name = str(device.version.player)
    renaming.undo_merge(device.connection, name, former)
    device.tell("unmerged", first=former, second=name)
