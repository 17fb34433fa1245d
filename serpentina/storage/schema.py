"""The tables. Entry n of `SCHEMA_STEPS` leads to version n + 1. Released entries never change."""

APPLICATION_ID = int.from_bytes(b"Serp")

# SQLite uses a partial index only for a query that repeats its condition.
COUNTS = "deleted IS NULL AND copy_of IS NULL"
UNDER_WAY = f"{COUNTS} AND winner IS NULL AND ended_early = 0"

SCHEMA_STEPS = (
    """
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
    """,
    """
    ALTER TABLE matches ADD changed TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD deleted TEXT;
    ALTER TABLE matches ADD copy_of TEXT;
    ALTER TABLE matches ADD revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD lineage TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD first_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD second_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD played INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD winner INTEGER;
    CREATE INDEX matches_by_start ON matches (started) WHERE deleted IS NULL AND copy_of IS NULL;
    CREATE INDEX matches_by_change ON matches (changed) WHERE deleted IS NULL AND copy_of IS NULL;
    CREATE INDEX matches_under_way ON matches (changed)
        WHERE deleted IS NULL AND copy_of IS NULL AND winner IS NULL AND ended_early = 0;
    CREATE INDEX matches_deleted ON matches (deleted) WHERE deleted IS NOT NULL;
    CREATE INDEX matches_in_conflict ON matches (copy_of) WHERE copy_of IS NOT NULL;
    CREATE INDEX matches_by_first ON matches (first_key);
    CREATE INDEX matches_by_second ON matches (second_key);
    ALTER TABLE deals ADD id TEXT NOT NULL DEFAULT '';
    ALTER TABLE deals RENAME sighting TO spots;
    CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, last_played TEXT NOT NULL);
    CREATE INDEX players_by_play ON players (last_played);
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        device TEXT NOT NULL,
        at TEXT NOT NULL,
        change TEXT NOT NULL,
        photo TEXT
    );
    CREATE INDEX changes_by_match ON changes (match, revision);
    CREATE INDEX changes_by_time ON changes (at);
    CREATE INDEX changes_by_photo ON changes (photo);
    ALTER TABLE devices ADD match TEXT;
    ALTER TABLE devices ADD seen TEXT NOT NULL DEFAULT '';
    ALTER TABLE devices ADD set_aside TEXT;
    CREATE INDEX devices_by_match ON devices (match);
    CREATE TABLE messages (id TEXT PRIMARY KEY, at TEXT NOT NULL);
    CREATE INDEX messages_by_time ON messages (at);
    DROP TABLE current_match
    """,
)
VERSION = len(SCHEMA_STEPS)
