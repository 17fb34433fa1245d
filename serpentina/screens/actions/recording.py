"""Putting deals on the score sheet, and changing them there.

Each action names the match and the deal that its button showed, since another phone may have
moved the match on in the meantime.
"""

from dataclasses import replace

from scoring.errors import InputError
from scoring.match import director_of
from serpentina.screens.actions.board import typed_points
from serpentina.screens.actions.visit import Visit, is_recordable, with_deal
from serpentina.storage import matches
from serpentina.storage.desks import Draft
from serpentina.storage.errors import MatchProblem
from serpentina.storage.records import Deal, Match


def record(visit: Visit, match: str, number: int, replacing: bool = False) -> None:
    draft, current = visit.desk.new, visit.current_match()
    if not draft or not is_recordable(draft.deal):
        return
    if not current or current.id != match:
        raise InputError(MatchProblem.MATCH_MOVED_ON)
    is_next = number == len(current.deals) + 1 and not current.is_over
    if 1 <= number <= len(current.deals) and not replacing:
        draft.number = number  # The screen now asks what to do.
    elif is_next or 1 <= number <= len(current.deals):
        deal = draft.deal.scored(current.runs)
        name = current.names[director_of(number)]
        visit.tell("recorded", number=number, name=name, count=deal.points or 0)
        store(visit, with_deal(current, number, deal))
        visit.desk.new = None
    else:
        raise InputError(MatchProblem.MATCH_MOVED_ON)


def record_points(visit: Visit, match: str, number: int, points: str) -> None:
    visit.desk.new = Draft(Deal(points=typed_points(points), agreed=True), match, number)
    visit.desk.dialog = None
    record(visit, match, number)


def discard(visit: Visit) -> None:
    if visit.desk.page == "deal":
        visit.desk.opened = None
    else:
        visit.desk.new = None
    visit.desk.dialog = None


def open_deal(visit: Visit, match: str, number: int) -> None:
    desk, deals = visit.desk, visit.match(match).deals
    if desk.opened and desk.opened.deal != desk.opened.recorded:
        if (desk.opened.match, desk.opened.number) != (match, number):
            visit.tell("unsaved_correction", number=desk.opened.number)
    elif 1 <= number <= len(deals):
        desk.opened = Draft(deals[number - 1], match, number, recorded=deals[number - 1])
    else:
        raise InputError(MatchProblem.MATCH_MOVED_ON)
    desk.page, desk.match = "deal", desk.opened.match


def save_correction(visit: Visit) -> None:
    draft = visit.desk.opened
    if not draft or not draft.match or not is_recordable(draft.deal):
        return
    match = visit.match(draft.match)
    stored = match.deals[draft.number - 1]
    if draft.recorded and replace(stored, start=draft.recorded.start) != draft.recorded:
        draft.recorded = stored
        visit.complain(InputError(MatchProblem.DEAL_CHANGED, points=stored.points))
        return
    visit.tell("corrected", number=draft.number)
    store(visit, with_deal(match, draft.number, draft.deal))
    visit.desk.opened = None


def take_back(visit: Visit, match: str, number: int) -> None:
    """Undoes the last deal, which returns to the table unless another lies there."""
    desk, stored = visit.desk, visit.match(match)
    desk.dialog = None
    if number != len(stored.deals) or not stored.deals:
        visit.complain(InputError(MatchProblem.MATCH_MOVED_ON))
        return
    if not desk.new and stored == visit.current_match():
        visit.begin(stored.deals[-1])
        visit.save_desk()  # Or its photo would go with the deal.
    matches.save(visit.connection, replace(stored, deals=stored.deals[:-1]))
    visit.tell("taken_back", number=number)


def store(visit: Visit, match: Match) -> None:
    matches.save(visit.connection, match)
    if surplus := len(match.deals) - match.standing.played:
        visit.tell("surplus", count=surplus)


ACTIONS = (record, record_points, discard, open_deal, save_correction, take_back)
