"""Format 1: matches and their deals, with one current match for all phones."""

from sqlite3 import Connection

SCHEMA = """
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        first_director TEXT NOT NULL,
        second_director TEXT NOT NULL,
        started TEXT NOT NULL,
        runs TEXT NOT NULL,
        ended_early INTEGER NOT NULL
    );
    CREATE TABLE photos (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
    CREATE TABLE deals (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        cards TEXT,
        runs TEXT NOT NULL,
        points INTEGER NOT NULL,
        agreed INTEGER NOT NULL,
        start_row INTEGER,
        start_column INTEGER,
        photo TEXT REFERENCES photos,
        sighting TEXT,
        PRIMARY KEY (match, number)
    );
    CREATE INDEX deals_by_photo ON deals (photo);
    CREATE TABLE current_match (match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE);
    CREATE TABLE devices (id TEXT PRIMARY KEY, state TEXT NOT NULL)
    """


def convert(_: Connection) -> None:
    """There is nothing before it."""
