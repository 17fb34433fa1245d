"""Moving between screens. None of this changes a match."""

from serpentina.screens.practice import replay
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.messages import Tap
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action, run_action
from serpentina.storage import devices
from serpentina.storage.devices import DialogKind, Page
from serpentina.storage.draft import Draft
from serpentina.storage.editor import Editor
from serpentina.storage.periods import Period


@action(Target.NOTHING)
def go(
    device: Device,
    page: Page,
    match: str | None = None,
    player: str | None = None,
    opponent: str | None = None,
    period: Period | None = None,
    pages: int = 1,
) -> None:
    """Changes only the device's state in memory, so that `apply_route` can use it while drawing."""
    state, notice = device.state, device.former_notice
    state.notice = notice if notice and notice.tone in ("report", "warning") else None
    state.editor.select(None)
    state.page, state.viewed, state.player = page, match, player
    state.opponent, state.period = opponent, period
    state.dialog, state.listed_pages = None, pages


def apply_route(device: Device, route: Tap) -> None:
    """Draws a change of tab without storing it, so tabs work even when the storage is full."""
    is_stored = devices.was_processed(device.connection, route.message.id)
    if route.fields.get("do") == "go" and not is_stored:
        device.version = route.message.version
        run_action(device, route.fields)
        device.note_what_was_seen()


@action(Target.NOTHING)
def ask(
    device: Device,
    dialog: DialogKind,
    number: int = 0,
    to: int = 0,
    points: int | None = None,
    item: str = "",
) -> None:
    device.ask(dialog, number=number, to=to, points=points, item=item)


@action(Target.NOTHING)
def dismiss(device: Device) -> None:
    device.state.notice = None


@action(Target.NOTHING)
def back(device: Device) -> None:
    """Closes the innermost thing that is open."""
    state, draft = device.state, device.draft_on_screen()
    editor = device.editor_of(draft) if draft else Editor()
    if state.dialog:
        state.dialog = None
    elif editor.choosing_corner:
        editor.choosing_corner = False
    elif editor.selected is not None or editor.reviewing:
        editor.select(None)
    elif state.game and state.game.reviewing:
        state.game.reviewing = None
    elif state.game and state.game.origin:
        replay.leave(state, state.game, state.game.origin)
    elif state.game or state.page == "puzzles":
        go(device, "rules")
    elif state.page == "first_cards":
        state.page = "review"
    elif state.page == "deal":
        state.page = state.after_deal
    elif state.page == "review" and state.viewed:
        state.page = "sheet"
    elif state.page == "phone":
        state.page = "settings"
    elif state.page == "sheet" and state.player:
        go(device, "player", player=state.player, opponent=state.opponent)
    else:
        from_list = state.page in ("player", "bin") or (
            state.page == "sheet" and state.viewed not in (None, state.match)
        )
        go(device, "matches" if from_list else "play")


def can_go_back(device: Device, draft: Draft | None) -> bool:
    state, editor = device.state, device.editor_of(draft) if draft else Editor()
    within_deal = editor.selected is not None or editor.reviewing
    return bool(state.dialog or within_deal or state.page != "play")
