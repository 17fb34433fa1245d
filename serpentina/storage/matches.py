"""Reads and writes matches, inside a transaction that the caller holds."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row

from pydantic import TypeAdapter

from scoring import parse_table
from scoring.match import Standing, standing
from scoring.play import CORNERS
from serpentina.storage import photos
from serpentina.storage.database import UnreadableRowError
from serpentina.storage.records import NO_CARDS, Deal, Match, Sighting

_MATCH, _DEAL, _SIGHTING = TypeAdapter(Match), TypeAdapter(Deal), TypeAdapter(Sighting)


@dataclass(frozen=True)
class Summary:
    id: str
    names: tuple[str, str]
    started: datetime
    ended_early: bool
    standing: Standing


def load(connection: Connection, match_id: str | None) -> Match | None:
    row = connection.execute("SELECT * FROM matches WHERE id = ?", (match_id,)).fetchone()
    if row is None:
        return None
    deals = connection.execute("SELECT * FROM deals WHERE match = ? ORDER BY number", (match_id,))
    try:
        names = row["first_director"], row["second_director"]
        return _MATCH.validate_python({**row, "names": names, "deals": list(map(_deal, deals))})
    except (ValueError, TypeError, IndexError) as error:
        raise UnreadableRowError(f"match {match_id}") from error


def _deal(row: Row) -> Deal:
    start = None if row["start_row"] is None else (row["start_row"], row["start_column"])
    if start not in (None, *CORNERS) or row["points"] is None:
        raise ValueError("no such deal")
    cards = parse_table(row["cards"]).cards if row["cards"] else NO_CARDS
    sighting = _SIGHTING.validate_json(row["sighting"]) if row["sighting"] else None
    return _DEAL.validate_python({**row, "cards": cards, "start": start, "sighting": sighting})


def save(connection: Connection, match: Match) -> None:
    connection.execute(
        """INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        first_director = excluded.first_director, second_director = excluded.second_director,
        runs = excluded.runs, ended_early = excluded.ended_early""",
        (match.id, *match.names, match.started.isoformat(), match.runs, match.ended_early),
    )
    former_photos = _remove_deals(connection, match.id)
    connection.executemany(
        "INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(match.id, number, *_columns(deal)) for number, deal in enumerate(match.deals, 1)],
    )
    photos.drop_unused(connection, former_photos)


def _columns(deal: Deal) -> tuple[object, ...]:
    table, sighting = deal.table, deal.sighting
    return (
        str(table) if table else None,
        deal.runs,
        deal.points,
        deal.agreed,
        *(deal.start or (None, None)),
        sighting.photo if sighting else None,
        _SIGHTING.dump_json(sighting).decode() if sighting else None,
    )


def delete(connection: Connection, match_id: str) -> None:
    former_photos = _remove_deals(connection, match_id)
    connection.execute("DELETE FROM matches WHERE id = ?", (match_id,))
    photos.drop_unused(connection, former_photos)


def _remove_deals(connection: Connection, match_id: str) -> list[str]:
    rows = connection.execute("SELECT photo FROM deals WHERE match = ?", (match_id,)).fetchall()
    connection.execute("DELETE FROM deals WHERE match = ?", (match_id,))
    return [row["photo"] for row in rows if row["photo"]]


def current(connection: Connection) -> Match | None:
    """The match that every phone at the table records into."""
    row = connection.execute("SELECT match FROM current_match").fetchone()
    return load(connection, row["match"]) if row else None


def make_current(connection: Connection, match_id: str | None) -> None:
    connection.execute("DELETE FROM current_match")
    connection.execute("INSERT INTO current_match SELECT id FROM matches WHERE id = ?", (match_id,))


def summaries(connection: Connection) -> list[Summary]:
    """Every match, newest first, without the cost of loading its cards."""
    points = defaultdict(list)
    for match_id, scored in connection.execute(
        "SELECT match, points FROM deals ORDER BY match, number"
    ):
        points[match_id].append(scored)
    try:
        return [
            Summary(
                row["id"],
                (row["first_director"], row["second_director"]),
                datetime.fromisoformat(row["started"]),
                bool(row["ended_early"]),
                standing(points[row["id"]]),
            )
            for row in connection.execute("SELECT * FROM matches ORDER BY started DESC")
        ]
    except (ValueError, TypeError, IndexError) as error:
        raise UnreadableRowError("the list of matches") from error
