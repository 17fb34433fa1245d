"""The judged plays of each deal, kept because they take long to work out. No backup needs them."""

from sqlite3 import Connection

from pydantic import TypeAdapter

from scoring.errors import InputError
from scoring.judging import Judgement
from serpentina.storage import checksums

_JUDGEMENTS = TypeAdapter(tuple[Judgement, ...])


def load(connection: Connection, deal: str) -> tuple[Judgement, ...] | None:
    row = connection.execute("SELECT plays FROM judgements WHERE deal = ?", (deal,)).fetchone()
    try:
        return checksums.load(_JUDGEMENTS, row["plays"]) if row else None
    except InputError:
        return None


def save(connection: Connection, deal: str, plays: tuple[Judgement, ...]) -> None:
    stored = checksums.dump(_JUDGEMENTS, plays)
    connection.execute("INSERT OR REPLACE INTO judgements VALUES (?, ?)", (deal, stored))
