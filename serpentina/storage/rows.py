"""A match as rows of the database, and back."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import TypeAdapter

from scoring import parse_table
from scoring.errors import InputError
from scoring.play import CORNERS
from serpentina.storage.deal import NO_CARDS, Deal, DealPhoto
from serpentina.storage.errors import MatchProblem
from serpentina.storage.match import Match
from serpentina.storage.names import player_key

Row = Mapping[str, Any]
_MATCH, _DEAL, _PHOTO = TypeAdapter(Match), TypeAdapter(Deal), TypeAdapter(DealPhoto)


@contextmanager
def readable() -> Iterator[None]:
    """Names a stored value that no release would have written."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise InputError(MatchProblem.MATCH_DAMAGED) from error


def match_from(row: Row, deals: Iterable[Row]) -> Match:
    with readable():
        parts = {
            "names": (row["first_director"], row["second_director"]),
            "deals": list(map(deal_from, deals)),
            "deleted": row["deleted"] is not None,
            "lineage": row["lineage"].split(),
        }
        return _MATCH.validate_python({**row, **parts})


def deal_from(row: Row) -> Deal:
    start = None if row["start_row"] is None else (row["start_row"], row["start_column"])
    if start not in (None, *CORNERS) or row["points"] is None:
        raise ValueError("no such deal")
    cards = parse_table(row["cards"]).cards if row["cards"] else NO_CARDS
    photo = _PHOTO.validate_json(row["spots"]) if row["spots"] else None
    if row["photo"] != (photo and photo.id):
        raise ValueError("two photos")
    return _DEAL.validate_python({**row, "cards": cards, "start": start, "photo": photo})


def match_row(match: Match) -> dict[str, Any]:
    """With what lists need, so that they load no deals."""
    standing = match.standing
    return {
        "id": match.id,
        "first_director": match.names[0],
        "second_director": match.names[1],
        "started": match.started.isoformat(),
        "runs": match.runs,
        "ended_early": match.ended_early,
        "revision": match.revision,
        "lineage": " ".join(match.lineage),
        "copy_of": match.copy_of,
        "first_key": player_key(match.names[0]),
        "second_key": player_key(match.names[1]),
        "played": standing.played,
        "winner": standing.winner,
    }


def deal_rows(match: Match) -> Iterator[dict[str, Any]]:
    for number, deal in enumerate(match.deals, 1):
        start_row, start_column = deal.start or (None, None)
        yield {
            "match": match.id,
            "number": number,
            "id": deal.id,
            "cards": str(table) if (table := deal.table) else None,
            "runs": deal.runs,
            "points": deal.points,
            "agreed": deal.agreed,
            "start_row": start_row,
            "start_column": start_column,
            "photo": deal.photo.id if deal.photo else None,
            "spots": _PHOTO.dump_json(deal.photo).decode() if deal.photo else None,
        }
