"""Moving between screens. None of this changes a match."""

from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import clock
from serpentina.storage.devices import DeviceState, Dialog, DialogKind, Page
from serpentina.words import Language


@action(Target.NOTHING)
def go(device: Device, page: Page, match: str | None = None, player: str | None = None) -> None:
    state = device.state
    leave_editor(state)
    state.page, state.viewed, state.player = page, match, player
    state.dialog, state.listed_pages = None, 1


@action(Target.NOTHING)
def ask(
    device: Device, dialog: DialogKind, number: int = 0, to: int = 0, points: int | None = None
) -> None:
    device.state.dialog = Dialog(dialog, device.version, number, to, points)


@action(Target.NOTHING)
def list_more(device: Device) -> None:
    device.state.listed_pages += 1


@action(Target.NOTHING)
def speak(device: Device, language: Language) -> None:
    device.state.language = language


@action(Target.NOTHING)
def dismiss(device: Device) -> None:
    device.state.notice = None


@action(Target.NOTHING)
def put_off_backup(device: Device) -> None:
    device.state.backup_settled_at = clock.now()


@action(Target.NOTHING)
def back(device: Device) -> None:
    """Closes the innermost thing that is open."""
    state, draft = device.state, device.state.draft
    if state.dialog:
        state.dialog = None
    elif draft and draft.choosing_corner:
        draft.choosing_corner = False
    elif draft and draft.half_entered:
        draft.finish_card()
        if not draft.displaced:
            draft.select(None)
    elif draft and (draft.selected is not None or draft.reviewing):
        draft.select(None)
    elif state.game and state.game.reviewing:
        state.game.reviewing = None
    elif state.game and (origin := state.game.origin):
        del state.games[state.page]
        state.page = origin.page
    elif state.page in ("deal", "review"):
        state.page = "sheet"
    else:
        from_list = state.page == "player" or (
            state.page == "sheet" and state.viewed not in (None, state.match)
        )
        go(device, "matches" if from_list else "play")


def can_go_back(state: DeviceState) -> bool:
    within_deal = state.draft and (state.draft.selected is not None or state.draft.reviewing)
    return bool(state.dialog or within_deal or state.page != "play")


def leave_editor(state: DeviceState) -> None:
    if draft := state.draft:
        draft.finish_card()
        draft.select(None)
