"""The one thing to do next with an open deal. The screen offers it, and the actions hold to it."""

from enum import StrEnum, auto
from sqlite3 import Connection

from serpentina.storage import listings
from serpentina.storage.draft import Draft
from serpentina.storage.listings import Twin
from serpentina.storage.match import Match


class Step(StrEnum):
    ANSWER_DOUBT = auto()
    FILL_GAPS = auto()
    SAVE_CORRECTION = auto()
    NOTHING = auto()
    SETTLE_RIVAL = auto()  # Another deal has been recorded in its place.
    CONFIRM_REPEAT = auto()
    START_MATCH = auto()
    RECORD = auto()


def next_step(draft: Draft, match: Match | None, twin: Twin | None) -> Step:
    if draft.deal.open_doubts:
        return Step.ANSWER_DOUBT
    if not draft.deal.is_recordable:
        return Step.FILL_GAPS
    if draft.recorded:
        return Step.SAVE_CORRECTION if draft.is_changed else Step.NOTHING
    if match and draft.number < match.next_number:
        return Step.SETTLE_RIVAL
    if twin:
        return Step.CONFIRM_REPEAT
    return Step.RECORD if match and not match.is_over else Step.START_MATCH


def twin_of(connection: Connection, draft: Draft) -> Twin | None:
    table = None if draft.recorded else draft.deal.table
    return listings.twin_of(connection, table, draft.match) if table else None
