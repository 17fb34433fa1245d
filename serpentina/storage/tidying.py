"""Removes for good what can no longer be taken back, and devices that no longer come."""

from datetime import timedelta
from sqlite3 import Connection

from serpentina.storage import clock, devices, photos, players
from serpentina.storage.changes import KEPT_FOR
from serpentina.storage.draft import Draft

DEVICES_KEPT_FOR = timedelta(days=90)


def tidy(connection: Connection) -> None:
    gone, stale = ((clock.now() - span).isoformat() for span in (KEPT_FOR, DEVICES_KEPT_FOR))
    expired = connection.execute("SELECT * FROM matches WHERE deleted < ?", (gone,)).fetchall()
    freed = connection.execute("SELECT photo FROM changes WHERE at < ?", (gone,)).fetchall()
    connection.execute("DELETE FROM changes WHERE at < ?", (gone,))
    for match in expired:
        freed += connection.execute("SELECT photo FROM deals WHERE match = ?", (match["id"],))
        connection.execute("DELETE FROM matches WHERE id = ?", (match["id"],))
        players.forget_idle(connection, (match["first_director"], match["second_director"]))
    photo_ids = {photo for (photo,) in freed if photo}
    _tidy_devices(connection, {match["id"] for match in expired}, photo_ids, gone, stale)
    photos.drop_unused(connection, photo_ids)
    connection.execute("DELETE FROM messages WHERE at < ?", (stale,))


def _tidy_devices(
    connection: Connection, expired: set[str], freed: set[str], gone: str, stale: str
) -> None:
    def has_lost_its_deal(draft: Draft) -> bool:
        photo = draft.recorded and draft.recorded.photo
        shown = "SELECT 1 FROM deals WHERE photo = ?"
        return draft.match in expired or bool(
            photo and photo.id in freed and not connection.execute(shown, (photo.id,)).fetchone()
        )

    for row in connection.execute(
        "SELECT id, seen, set_aside FROM devices WHERE ? OR seen < ? OR set_aside < ?",
        (bool(expired or freed), stale, gone),
    ).fetchall():
        state = devices.load(connection, row["id"])
        if row["seen"] < stale:
            connection.execute("DELETE FROM devices WHERE id = ?", (row["id"],))
            photos.drop_unused(connection, state.photos)
            continue
        state.new, state.opened, state.set_aside = (
            None if draft and has_lost_its_deal(draft) else draft
            for draft in (state.new, state.opened, state.set_aside)
        )
        if row["set_aside"] and row["set_aside"] < gone:
            state.set_aside = None
        if row["seen"] < gone:
            state.notice = state.dialog = None  # They may name its players.
        devices.save(connection, row["id"], state, row["seen"])
