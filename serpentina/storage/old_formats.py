"""Reads a match of format 1 or 2 as a history, for an upgrade and for a restore alike."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

from scoring import parse_table
from scoring.play import CORNERS
from serpentina.storage.deal import NO_CARDS, Deal
from serpentina.storage.history import History
from serpentina.storage.match import Match

Row = Mapping[str, Any]
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)  # What a damaged row raises.
_MATCH, _DEAL = TypeAdapter(Match), TypeAdapter(Deal)


def history_from_document(document: bytes) -> History:
    """From a match in a backup of format 2."""
    old = json.loads(document)
    match = _MATCH.validate_python(old | {"id": old.get("copy_of") or old["id"]})
    return _with_lineage(History(), match, match.started, old.get("lineage", ()), is_checked=True)


def history_from_rows(row: Row, deals: Sequence[Row], log: Sequence[Row]) -> History:
    """From a database. Format 1 has no log, and its rows lack the columns that format 2 added."""
    parts = {
        "id": row.get("copy_of") or row["id"],
        "names": (row["first_director"], row["second_director"]),
        "deals": list(map(_deal_from_row, deals)),
        "deleted": row.get("deleted") is not None,
    }
    match, history = _MATCH.validate_python({**row, **parts}), History()
    # The log has the deals that could be brought back. Each gets a commit that still holds it.
    for entry in log:
        with suppress(*UNREADABLE):
            change = json.loads(entry["change"])
            earlier = match.with_deal_restored(change["number"], deal_from_json(change["before"]))
            history = history.with_commit(earlier, datetime.fromisoformat(entry["at"]))
    changed = datetime.fromisoformat(row.get("changed") or row["started"])
    lineage = row.get("lineage") or _first_state(row, deals)
    return _with_lineage(history, match, changed, lineage.split(), is_checked=False)


def deal_from_json(old: Row) -> Deal:
    return _DEAL.validate_python({**old, "photo": _photo(old.get("photo") or old.get("sighting"))})


def _deal_from_row(row: Row) -> Deal:
    start = None if row["start_row"] is None else (row["start_row"], row["start_column"])
    cards = parse_table(row["cards"]).cards if row["cards"] else NO_CARDS
    photo = _photo(json.loads(row.get("spots") or row.get("sighting") or "null"))
    if start not in (None, *CORNERS) or row["points"] is None:
        raise ValueError("no such deal")
    if row["photo"] != (photo and photo["id"]):
        raise ValueError("two photos")
    id = row.get("id") or str(row["number"])
    return _DEAL.validate_python({**row, "id": id, "cards": cards, "start": start, "photo": photo})


def _photo(old: Row | None) -> Row | None:
    """Format 1 called it a sighting, and gave it another shape."""
    if not old or "id" in old:
        return old
    return {
        **old,
        "id": old["photo"],
        "strays": [{"corners": corners} for corners in old["strays"]],
        "read": [cell and cell["candidates"][0] for cell in old["cells"]],
    }


def _first_state(row: Row, deals: Sequence[Row]) -> str:
    """The name that format 2 gave to a match of format 1, so that its later states follow it."""
    of_a_deal = "cards", "points", "agreed", "start_row", "start_column", "photo"
    content = [
        [row[column] for column in ("first_director", "second_director", "runs", "ended_early")],
        [[deal[column] for column in of_a_deal] for deal in deals],
    ]
    return sha256(json.dumps(content).encode()).hexdigest()[:12]


def _with_lineage(
    history: History, match: Match, at: datetime, lineage: Sequence[str], is_checked: bool
) -> History:
    """The lineage names each state that a match has been in, so it gives the commit's ancestors.

    A state read without a checksum gets a "?" after its name, and counts as older than the same
    state read with one. So a sound backup repairs what a damaged database brought in.
    """
    *earlier, own = (name + doubt for name in lineage or [""] for doubt in ("?", ""))
    if not is_checked:
        own = earlier.pop()
    return history.with_commit(match, at, [history.head, *earlier], own)
