"""Renaming a player, merging two, and undoing a merge. Each adds a commit to their matches."""

from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection

from scoring.errors import InputError
from serpentina.storage import matches, players
from serpentina.storage.errors import MatchProblem
from serpentina.storage.match import Match
from serpentina.storage.names import checked_name, player_key


def rename(connection: Connection, name: str, typed: str) -> str:
    new = checked_name(typed)
    if (taken := players.meant_by(connection, new)) and player_key(taken) != player_key(name):
        raise InputError(MatchProblem.NAME_TAKEN, name=taken)
    for match, seat in _seats(connection, name):
        _reseat(connection, match, seat, new, match.former_names[seat])
    return new


def respell(connection: Connection, names: tuple[str, str], typed: tuple[str, str]) -> None:
    """A new spelling of one of a match's names is meant for that player, in all their matches."""
    for new in typed:
        known = players.meant_by(connection, new)
        if known and new not in names and player_key(known) in map(player_key, names):
            rename(connection, known, new)


def merge(connection: Connection, name: str, into: str) -> None:
    """Refused if they have met, even in a match in the bin, which could be brought back."""
    for match, seat in _seats(connection, name):
        if player_key(match.names[1 - seat]) == player_key(into):
            raise InputError(MatchProblem.PLAYED_EACH_OTHER, first=name, second=into)
        _reseat(connection, match, seat, into, (*match.former_names[seat], name))


def undo_merge(connection: Connection, name: str, former: str) -> None:
    for match, seat in _seats(connection, name):
        if match.former_names[seat][-1:] == (former,):
            if player_key(match.names[1 - seat]) == player_key(former):
                raise InputError(MatchProblem.NAMES_ALIKE)
            _reseat(connection, match, seat, former, match.former_names[seat][:-1])


def merged_into(connection: Connection, name: str) -> list[str]:
    """The names whose merge can be undone."""
    rows = connection.execute(
        """SELECT first_former_name FROM matches WHERE first_key = ?1
        UNION SELECT second_former_name FROM matches WHERE second_key = ?1""",
        (player_key(name),),
    )
    return sorted(former for (former,) in rows if former)


def _seats(connection: Connection, name: str) -> Iterator[tuple[Match, int]]:
    """In all of this player's matches, also those in the bin."""
    for id, seat, _ in connection.execute(
        """SELECT id, 0, changed FROM matches WHERE first_key = ?1
        UNION ALL SELECT id, 1, changed FROM matches WHERE second_key = ?1 ORDER BY changed""",
        (player_key(name),),
    ).fetchall():
        if match := matches.load(connection, id):
            yield match, seat


def _reseat(
    connection: Connection, match: Match, seat: int, name: str, former: tuple[str, ...]
) -> None:
    names, formers = list(match.names), list(match.former_names)
    names[seat], formers[seat] = name, former
    changed = replace(match, names=(names[0], names[1]), former_names=(formers[0], formers[1]))
    matches.save(connection, changed)
