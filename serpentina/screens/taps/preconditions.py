"""The one guard on every action: what it acts on must still be as the screen showed it."""

from enum import Flag, auto

from serpentina.screens.errors import ScreenProblem
from serpentina.screens.taps.device import Device
from serpentina.storage import matches, players
from serpentina.storage.devices import ScreenVersion


class Target(Flag):
    NOTHING = 0
    MATCH = auto()  # That match, whatever its sheet now says.
    SHEET = auto()  # That match, at that revision.
    DRAFT = auto()  # That open deal, whatever earlier taps have done to it.
    BOARD = auto()  # That open deal, with those cards and points.
    PLAYER = auto()
    GAME = auto()  # That game against the app, with no decision of the player's since.


def failed_precondition(
    target: Target, version: ScreenVersion, device: Device
) -> ScreenProblem | None:
    if target & (Target.MATCH | Target.SHEET):
        match = matches.load(device.connection, version.match)
        if not match or match.deleted:
            return ScreenProblem.NO_SUCH_MATCH
        revision = matches.revision(device.connection, match.id)
        if Target.SHEET in target and revision != version.match_revision:
            return ScreenProblem.MATCH_CHANGED
    if target & (Target.DRAFT | Target.BOARD):
        draft = device.draft_on_screen()
        if not draft or draft.id != version.draft:
            return ScreenProblem.BOARD_CHANGED
        if Target.BOARD in target and draft.fingerprint != version.draft_fingerprint:
            return ScreenProblem.BOARD_CHANGED
    if Target.PLAYER in target and (
        not version.player or players.known_as(device.connection, version.player) != version.player
    ):
        return ScreenProblem.PLAYER_CHANGED
    if Target.GAME in target and not (
        (game := device.state.game) and game.fingerprint == version.game
    ):
        return ScreenProblem.BOARD_CHANGED
    return None
