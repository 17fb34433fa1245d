"""Format 2 to 3: a match becomes a history of commits, and drafts belong to their match."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from pydantic import TypeAdapter

from scoring import parse_table
from scoring.play import CORNERS
from serpentina.storage import devices, drafts, matches, photos
from serpentina.storage.deal import NO_CARDS, Deal
from serpentina.storage.draft import Draft
from serpentina.storage.history import History
from serpentina.storage.match import Match, new_id
from serpentina.storage.merging import merged
from serpentina.storage.migrations.version_2 import UNREADABLE, Row

SCHEMA = """
    ALTER TABLE matches RENAME TO old_matches;
    ALTER TABLE devices RENAME TO old_devices;
    ALTER TABLE messages RENAME TO old_messages;
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        started TEXT NOT NULL,
        changed INTEGER NOT NULL,
        status TEXT NOT NULL,
        first_key TEXT NOT NULL,
        second_key TEXT NOT NULL,
        points TEXT NOT NULL,
        has_former_deals INTEGER NOT NULL,
        has_conflict INTEGER NOT NULL,
        summary BLOB NOT NULL,
        history BLOB NOT NULL
    );
    CREATE INDEX matches_started ON matches (started);
    CREATE INDEX matches_changed ON matches (changed);
    CREATE INDEX matches_status ON matches (status, changed);
    CREATE INDEX matches_first ON matches (first_key);
    CREATE INDEX matches_second ON matches (second_key);
    CREATE INDEX matches_with_former_deals ON matches (changed) WHERE has_former_deals;
    CREATE INDEX matches_with_conflicts ON matches (changed) WHERE has_conflict;
    CREATE TABLE drafts (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, discarded INTEGER NOT NULL, draft BLOB NOT NULL
    );
    CREATE INDEX drafts_owner ON drafts (owner, discarded);
    CREATE INDEX drafts_discarded ON drafts (discarded);
    CREATE TABLE photo_uses (photo TEXT NOT NULL, owner TEXT NOT NULL);
    CREATE INDEX photo_uses_photo ON photo_uses (photo);
    CREATE INDEX photo_uses_owner ON photo_uses (owner);
    CREATE TABLE devices (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE messages (id TEXT PRIMARY KEY);
    INSERT INTO messages SELECT id FROM old_messages ORDER BY at
    """
_OLD_TABLES = ("changes", "deals", "old_matches", "old_devices", "old_messages")
_KEPT_STATE = ("page", "language", "match", "viewed", "player", "games")
_MATCH, _DEAL = TypeAdapter(Match), TypeAdapter(Deal)


def convert(connection: Connection) -> None:
    # A conflict's other copy comes last, so that the match keeps showing its own.
    in_order = "SELECT * FROM old_matches ORDER BY copy_of IS NOT NULL, changed"
    for row in map(dict, connection.execute(in_order).fetchall()):
        _convert_match(connection, row)
    for row in connection.execute("SELECT * FROM old_devices ORDER BY seen DESC").fetchall():
        with suppress(*UNREADABLE):
            _convert_device(connection, row["id"], json.loads(row["state"]))
    for table in _OLD_TABLES:
        connection.execute(f"DROP TABLE {table}")
    photos.erase_unused(connection)


def history_from_document(document: bytes) -> History:
    """From a match in a backup."""
    old = json.loads(document)
    match = _MATCH.validate_python(old | {"id": old.get("copy_of") or old["id"]})
    return _with_lineage(History(), match, match.started, old.get("lineage", ()), is_checked=True)


def history_from_rows(row: Row, deals: Iterable[Row], log: Iterable[Row] = ()) -> History:
    parts = {
        "id": row.get("copy_of") or row["id"],
        "names": (row["first_director"], row["second_director"]),
        "deals": list(map(_deal, deals)),
        "deleted": row["deleted"] is not None,
    }
    match, history = _MATCH.validate_python({**row, **parts}), History()
    # The log has the deals that could be brought back. Each gets a commit that still holds it.
    for entry in log:
        with suppress(*UNREADABLE):
            change = json.loads(entry["change"])
            earlier = match.with_deal_restored(
                change["number"], _DEAL.validate_python(change["before"])
            )
            history = history.with_commit(earlier, datetime.fromisoformat(entry["at"]))
    changed = datetime.fromisoformat(row["changed"])
    return _with_lineage(history, match, changed, row["lineage"].split(), is_checked=False)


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


def _deal(row: Row) -> Deal:
    start = None if row["start_row"] is None else (row["start_row"], row["start_column"])
    cards = parse_table(row["cards"]).cards if row["cards"] else NO_CARDS
    photo = json.loads(row["spots"]) if row["spots"] else None
    if start not in (None, *CORNERS) or row["points"] is None:
        raise ValueError("no such deal")
    if row["photo"] != (photo and photo["id"]):
        raise ValueError("two photos")
    return _DEAL.validate_python({**row, "cards": cards, "start": start, "photo": photo})


def _convert_match(connection: Connection, row: Row) -> None:
    deals, log = (
        list(map(dict, connection.execute(f"SELECT * FROM {query}", (row["id"],))))
        for query in (
            "deals WHERE match = ? ORDER BY number",
            "changes WHERE match = ? ORDER BY id",
        )
    )
    try:
        found = history_from_rows(row, deals, log)
        here = matches.history(connection, found.match().id)
        matches.put(connection, merged(here.union(found)) if here else found)
    except UNREADABLE:
        # It stays listed, with its rows and photos, until a backup replaces it.
        names, unknown = (
            (str(row["first_director"]), str(row["second_director"])),
            datetime.now(UTC),
        )
        listed = matches.Summary(Match(row["id"], names, unknown, ended_early=True), "")
        matches.write_row(
            connection, listed, json.dumps([row, deals], default=repr).encode(), False
        )
        photos.set_used(connection, row["id"], filter(None, (deal["photo"] for deal in deals)))


def _convert_device(connection: Connection, device: str, old: dict[str, Any]) -> None:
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
    """Format 2 placed a draft by its number, and each phone had its own."""
    deal, *earlier = map(_DEAL.validate_python, [old["deal"], *old["earlier"]])
    draft = Draft(deal, None, device, new_id(), bool(old["recorded"]), earlier)
    draft.left_out = old.get("left_out", [])
    if history := matches.history(connection, old["match"]):
        match = history.match()
        if deal.table and any(deal.says_the_same_as(one) for one in match.deals if one.table):
            # Another phone has recorded it, unless the player is correcting it or still at work.
            is_discarded |= not draft.is_correction and old["number"] < match.next_number
        if draft.is_correction:
            id = old["recorded"]["id"]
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
