"""The one thing to do next with an open deal. The screen offers it, and the actions hold to it."""

from enum import StrEnum, auto
from sqlite3 import Connection

from serpentina.storage import listings
from serpentina.storage.draft import Draft
from serpentina.storage.listings import Duplicate
from serpentina.storage.match import Match


class Step(StrEnum):
    ANSWER_DOUBT = auto()
    FILL_GAPS = auto()
    SAVE_CORRECTION = auto()
    NOTHING = auto()
    CHOOSE_TABLE = auto()  # Another deal has been recorded in its place.
    CONFIRM_REPEAT = auto()
    START_MATCH = auto()
    RECORD = auto()


def next_step(draft: Draft, match: Match | None, duplicate: Duplicate | None) -> Step:
    """`match` is the draft's own."""
    if draft.deal.open_doubts:
        return Step.ANSWER_DOUBT
    if not draft.deal.is_recordable:
        return Step.FILL_GAPS
    if match and (recorded := match.find(draft.deal.id)):
        if not draft.is_correction:
            return Step.CHOOSE_TABLE
        return Step.NOTHING if draft.deal == recorded else Step.SAVE_CORRECTION
    if duplicate:
        return Step.CONFIRM_REPEAT
    return Step.RECORD if match and not match.is_over else Step.START_MATCH


def duplicate_of(connection: Connection, draft: Draft) -> Duplicate | None:
    table = None if draft.is_correction else draft.deal.table
    return listings.duplicate_of(connection, table, draft.match) if table else None
