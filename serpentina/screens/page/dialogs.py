"""What the open dialog shows. It stays about what it was opened on, or says that this changed."""

from typing import Any, get_args

from scoring.errors import InputError
from serpentina.screens.history import bin
from serpentina.screens.live.corrections import asked_about
from serpentina.screens.match import changes, edits, sharing
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, failed_precondition
from serpentina.storage import drafts, listings, matches, players
from serpentina.storage.devices import Dialog, SheetEdit
from serpentina.storage.match import Match
from serpentina.words import Words

MATCHES_OFFERED, PLAYERS_OFFERED, PLAYERS_TO_MERGE = 3, 12, 200
TARGETS = {
    **dict.fromkeys(["points", "forgotten", "settings", "end", "delete"], Target.SHEET),
    **dict.fromkeys(["rename", "merge"], Target.PLAYER),
    "agree": Target.BOARD,
    "share": Target.MATCH,
    "date": Target.MATCH,
}


def dialog_facts(device: Device, dialog: Dialog, words: Words) -> dict[str, Any]:
    """`template` names a file in `templates/dialogs/`."""
    version, match = dialog.version, device.load(dialog.version.match)
    facts: dict[str, Any] = {"template": dialog.kind, "plan": dialog, "match": match}
    is_edit = dialog.kind in get_args(SheetEdit)
    target = edits.target_of(dialog) if is_edit else TARGETS.get(dialog.kind, Target.NOTHING)
    try:
        if problem := failed_precondition(target, version, device):
            raise InputError(problem)
        if is_edit and match:
            return facts | _edit_facts(device, dialog, match)
        return facts | _own_facts(device, dialog, match, words)
    except InputError as error:
        history = matches.history(device.connection, match.id) if match else None
        since = changes.since(history, version.match_revision) if history else []
        return facts | {"template": "stale", "reason": words.error(error), "changes": since}


def _own_facts(device: Device, dialog: Dialog, match: Match | None, words: Words) -> dict[str, Any]:
    connection, version = device.connection, dialog.version
    match dialog.kind:
        case "new_match":
            draft = device.draft_on_screen()
            offered = listings.under_way(connection, MATCHES_OFFERED) if draft else []
            names = players.latest(connection, PLAYERS_OFFERED)
            return {"players": names, "runs": device.house_rule, "offered": offered}
        case "practice":
            return {"former": device.state.games.get("practice")}
        case "same_players":
            first, second = dialog.names
            return {"begun": listings.under_way_between(connection, (first, second))}
        case "merge":
            others = set(players.latest(connection, PLAYERS_TO_MERGE)) - {version.player}
            return {"players": sorted(others, key=str.casefold)}
        case "share" if match:
            return sharing.facts(match, words)
        case "correct_play":
            return {"play": asked_about(dialog, device.state.corrections)}
        case "erase":
            return {"erased": bin.chosen(device, dialog.item)}
    return {}


def _edit_facts(device: Device, dialog: Dialog, match: Match) -> dict[str, Any]:
    after = edits.edited(match, dialog, device)
    waiting = drafts.open_deal(device.connection, match)
    places = len(after.deals) if dialog.kind in ("move", "insert") else 0
    return {
        "template": "edit",
        "after": after,
        "bins_open_deal": dialog.kind == "undo"
        and bool(waiting and not (waiting.deal.is_blank or waiting.is_watched)),
        "rows": edits.preview_rows(match, after),
        "places": range(1, places + 1),
    }
