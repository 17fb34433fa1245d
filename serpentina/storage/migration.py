"""Brings a database of any earlier format to the present one, in a single step."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection

from serpentina.storage import clock, devices, drafts, matches, photos
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match
from serpentina.storage.old_formats import UNREADABLE, Row, deal_from_json, history_from_rows
from serpentina.storage.schema import create_tables

_KEPT_STATE = ("page", "language", "match", "viewed", "player", "games")


def migrate(connection: Connection, version: int) -> None:
    """Version 0 is an empty database."""
    if not version:
        create_tables(connection)
        return
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    old = [name for (name,) in connection.execute(tables) if name != "photos"]
    for name in old:
        connection.execute(f'ALTER TABLE "{name}" RENAME TO "old_{name}"')
    create_tables(connection)
    _convert_rows(connection, version)
    for name in reversed(old):  # A table goes before the one that it refers to.
        connection.execute(f'DROP TABLE "old_{name}"')


def _convert_rows(connection: Connection, version: int) -> None:
    def rows(query: str, *values: object) -> list[Row]:
        return list(map(dict, connection.execute(f"SELECT * FROM {query}", values)))

    # A conflict's other copy comes last, so that the match keeps showing its own.
    order = "started" if version == 1 else "copy_of IS NOT NULL, changed"
    for row in rows(f"old_matches ORDER BY {order}"):
        deals = rows("old_deals WHERE match = ? ORDER BY number", row["id"])
        log = [] if version == 1 else rows("old_changes WHERE match = ? ORDER BY id", row["id"])
        _convert_match(connection, row, deals, log)
    for row in rows("old_devices" if version == 1 else "old_devices ORDER BY seen DESC"):
        with suppress(*UNREADABLE):
            state = json.loads(row["state"])
            if version == 1:  # Every phone was at the one current match.
                current = next((one["match"] for one in rows("old_current_match")), None)
                state |= {"match": current, "viewed": state["match"]}
            _convert_device(connection, row["id"], state)
    if version > 1:
        connection.execute("INSERT INTO messages SELECT id FROM old_messages ORDER BY at")
    photos.erase_unused(connection)


def _convert_match(connection: Connection, row: Row, deals: list[Row], log: list[Row]) -> None:
    try:
        matches.take_in(connection, history_from_rows(row, deals, log))
    except UNREADABLE:
        # It stays listed, with its rows and photos, until a backup replaces it.
        names = str(row["first_director"]), str(row["second_director"])
        listed = Match(row["id"], names, clock.now(), ended_early=True)
        matches.write_row(connection, listed, json.dumps([row, deals], default=repr).encode())
        photos.set_used(connection, row["id"], filter(None, (deal["photo"] for deal in deals)))


def _convert_device(connection: Connection, device: str, old: Row) -> None:
    state = devices.STATE.validate_python({key: old[key] for key in _KEPT_STATE if key in old})
    if settled := old.get("backup_settled_at"):
        at = datetime.fromisoformat(settled)
        before = "SELECT count(*) FROM old_matches WHERE changed <= ?"
        state.last_backup = at, connection.execute(before, (at.isoformat(),)).fetchone()[0]
    for kind in filter(old.get, ("set_aside", "opened", "new")):
        with suppress(*UNREADABLE):
            draft = _convert_draft(connection, device, state, old[kind], kind == "set_aside")
            if kind == {"deal": "opened", "play": "new"}.get(state.page):
                editor = {**old[kind], "draft": draft.id}
                state.editor = devices.STATE.validate_python({"editor": editor}).editor
                state.viewed, state.deal = draft.match, draft.deal.id
    devices.save(connection, device, state)


def _convert_draft(
    connection: Connection, device: str, state: devices.DeviceState, old: Row, is_discarded: bool
) -> Draft:
    """Older formats placed a draft by its number, and each phone had its own."""
    deal, *earlier = map(deal_from_json, [old["deal"], *old["earlier"]])
    draft = Draft(deal, device=device, is_correction=bool(old["recorded"]), earlier=earlier)
    draft.left_out = old.get("left_out", [])
    if history := matches.history(connection, old["match"]):
        match = history.match()
        if deal.table and any(deal.says_the_same_as(one) for one in match.deals if one.table):
            # Another phone has recorded it, unless the player is correcting it or still at work.
            is_discarded |= not draft.is_correction and old["number"] < match.next_number
        if draft.is_correction:
            id = old["recorded"].get("id", str(old["number"]))
            if deal == match.find(id):
                return replace(draft, match=match.id, deal=replace(deal, id=id))
            is_discarded |= not match.find(id)
        else:
            is_next = old["number"] >= match.next_number
            id = history.next_deal_id if is_next else match.deal(old["number"]).id
        if match.find(id) or not (match.is_over or match.deleted):
            draft = replace(draft, match=match.id, device=None, deal=replace(deal, id=id))
            if not is_discarded and drafts.in_place_of(connection, match, id):
                state.notice = devices.Notice([("news.other_table_first", {})], "report")
                state.notice.buttons = [devices.Button.of("bin.title", do="go", page="bin")]
                is_discarded = True
    (drafts.discard if is_discarded else drafts.save)(connection, draft)
    return draft
