"""The database's tables, in the present format."""

from sqlite3 import Connection

APPLICATION_ID = int.from_bytes(b"Serp")
VERSION = 3

# `changed` counts changes instead of timing them, so that their order survives a wrong clock.
SCHEMA = """
    CREATE TABLE matches (
        changed INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        revision TEXT NOT NULL,
        started TEXT NOT NULL,
        status TEXT NOT NULL,
        runs TEXT NOT NULL,
        points TEXT NOT NULL,
        first_name TEXT NOT NULL,
        second_name TEXT NOT NULL,
        first_key TEXT NOT NULL,
        second_key TEXT NOT NULL,
        first_former_name TEXT,
        second_former_name TEXT,
        has_former_deals INTEGER NOT NULL,
        has_conflict INTEGER NOT NULL,
        history BLOB NOT NULL
    );
    CREATE INDEX matches_started ON matches (started);
    CREATE INDEX matches_status ON matches (status);
    CREATE INDEX matches_first ON matches (first_key, started, first_name);
    CREATE INDEX matches_second ON matches (second_key, started, second_name);
    CREATE INDEX matches_with_former_deals ON matches (changed) WHERE has_former_deals;
    CREATE INDEX matches_with_conflicts ON matches (changed) WHERE has_conflict;
    CREATE TABLE drafts (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, discarded INTEGER NOT NULL, draft BLOB NOT NULL
    );
    CREATE INDEX drafts_owner ON drafts (owner, discarded);
    CREATE INDEX drafts_discarded ON drafts (discarded);
    CREATE TABLE IF NOT EXISTS photos (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
    CREATE TABLE photo_uses (photo TEXT NOT NULL, owner TEXT NOT NULL);
    CREATE INDEX photo_uses_photo ON photo_uses (photo);
    CREATE INDEX photo_uses_owner ON photo_uses (owner);
    CREATE TABLE devices (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE messages (id TEXT PRIMARY KEY);
    CREATE TABLE judgements (deal TEXT PRIMARY KEY, plays BLOB NOT NULL)
    """


def create_tables(connection: Connection) -> None:
    """Older formats have the same table of photos, which an upgrade leaves in place."""
    for statement in SCHEMA.split(";"):  # `executescript` would commit the caller's transaction.
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
