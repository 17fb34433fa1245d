"""Starting, changing, ending and deleting matches."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal
from uuid import uuid4

from scoring import Runs
from serpentina.screens.actions.recording import record, store
from serpentina.screens.actions.visit import Visit
from serpentina.storage import matches
from serpentina.storage.records import Match, checked_names

Opener = Literal["first", "second"]  # Which of the form's two names directs the first deal.


def start_match(visit: Visit, first: str, second: str, opener: Opener, runs: Runs) -> None:
    """Started from a scored deal, the match takes that as its first."""
    from_deal = visit.desk.draft is not None and visit.desk.page == "play"
    match = _start(visit, _in_order(first, second, opener), runs)
    if from_deal:
        visit.catch_up()
        record(visit, match.id, 1)


def rematch(visit: Visit, match: str) -> None:
    former = visit.match(match)
    _start(visit, (former.names[1], former.names[0]), former.runs)


def _start(visit: Visit, names: tuple[str, str], runs: Runs) -> Match:
    match, draft = visit.current_match(), visit.desk.new
    # Both players may start the same match, each on their own phone.
    just_started = (
        match
        and (match.names, match.runs, match.is_over) == (names, runs, False)
        and all(draft and deal.has_table_of(draft.deal) for deal in match.deals)
    )
    if not match or not just_started:
        match = Match(uuid4().hex, names, datetime.now(UTC), runs)
        matches.save(visit.connection, match)
    _play(visit, match)
    return match


def change_match(
    visit: Visit, match: str, first: str, second: str, opener: Opener, runs: Runs
) -> None:
    stored = visit.match(match)
    deals = tuple(deal if deal.runs is runs else deal.scored(runs) for deal in stored.deals)
    if runs is not stored.runs:
        visit.tell("rescored")
    store(visit, replace(stored, names=_in_order(first, second, opener), runs=runs, deals=deals))
    visit.desk.dialog = None


def end_match(visit: Visit, match: str) -> None:
    stored = visit.match(match)
    matches.save(visit.connection, replace(stored, ended_early=stored.standing.winner is None))
    visit.desk.dialog = None


def resume(visit: Visit, match: str) -> None:
    resumed = replace(visit.match(match), ended_early=False)
    matches.save(visit.connection, resumed)
    _play(visit, resumed)


def delete_match(visit: Visit, match: str) -> None:
    matches.delete(visit.connection, match)
    visit.desk.page, visit.desk.dialog, visit.desk.match = "matches", None, None
    visit.tell("deleted")


def _play(visit: Visit, match: Match) -> None:
    matches.make_current(visit.connection, match.id)
    visit.desk.page, visit.desk.dialog, visit.desk.match = "play", None, None


def _in_order(first: str, second: str, opener: Opener) -> tuple[str, str]:
    return checked_names(first, second) if opener == "first" else checked_names(second, first)


ACTIONS = (start_match, rematch, change_match, end_match, resume, delete_match)
