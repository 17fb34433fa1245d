"""What the open dialog shows. It stays about what it was opened on, or says that this changed."""

from typing import Any, get_args

from scoring import Runs
from serpentina.screens.match import sheet
from serpentina.screens.match.chart import chart_of
from serpentina.screens.match.edits import mended
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, change_in
from serpentina.storage import changes, listings, players
from serpentina.storage.devices import Dialog, Mending
from serpentina.storage.match import Match
from serpentina.words import Words

MATCHES_OFFERED, PLAYERS_OFFERED, PLAYERS_TO_MERGE = 3, 12, 200
TARGETS = {
    **dict.fromkeys(["points", "forgotten", "settings", "end", "delete"], Target.SHEET),
    **dict.fromkeys(get_args(Mending), Target.SHEET),
    **dict.fromkeys(["rename", "merge"], Target.PLAYER),
    "agree": Target.DRAFT,
    "share": Target.MATCH,
}


def dialog_facts(device: Device, dialog: Dialog, words: Words) -> dict[str, Any]:
    """`template` names a file in `templates/dialogs/`."""
    connection, version, match = (
        device.connection,
        dialog.version,
        device.load(dialog.version.match),
    )
    target = TARGETS.get(dialog.kind, Target.NOTHING)
    if dialog.kind == "insert" and dialog.points is None:
        target |= Target.BOARD
    facts: dict[str, Any] = {"template": dialog.kind, "plan": dialog, "match": match}
    if problem := change_in(target, version, device):
        entries = changes.since(connection, version.match or "", version.revision)
        return facts | {"template": "overtaken", "problem": problem, "changes": entries}
    if dialog.kind in get_args(Mending) and match:
        return facts | _mending_facts(device, dialog, match)
    match dialog.kind:
        case "new_match":
            draft = device.state.draft
            runs = draft.deal.runs if draft else match.runs if match else Runs.SHEET
            offered = listings.under_way(connection, MATCHES_OFFERED) if draft else []
            names = players.latest(connection, PLAYERS_OFFERED)
            return facts | {"players": names, "runs": runs, "offered": offered}
        case "practice":
            return facts | {"former": device.state.games.get("practice")}
        case "same_players":
            first, second = dialog.names
            return facts | {"begun": listings.under_way_between(connection, (first, second))}
        case "merge":
            others = set(players.latest(connection, PLAYERS_TO_MERGE)) - {version.player}
            return facts | {"players": sorted(others, key=str.casefold)}
        case "share" if match:
            return facts | {"text": sheet.as_text(match, words), "chart": chart_of(match.standing)}
    return facts


def _mending_facts(device: Device, dialog: Dialog, match: Match) -> dict[str, Any]:
    after = mended(match, dialog, device)
    places = len(after.deals) if dialog.kind in ("move", "insert") else 0
    return {
        "template": "mend",
        "after": after,
        "rows": sheet.mended_rows(match, after),
        "places": range(1, places + 1),
    }
