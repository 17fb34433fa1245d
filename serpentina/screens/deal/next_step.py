"""The one thing to do next with an open deal. The screen offers it, and the actions hold to it."""

from enum import StrEnum, auto
from sqlite3 import Connection

from scoring.match import director_of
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
    CONFIRM_DIRECTOR = auto()  # The other player seemed to direct it.
    START_MATCH = auto()
    RECORD = auto()


# The player may record the deal in spite of these.
WARNINGS = Step.CHOOSE_TABLE, Step.CONFIRM_REPEAT, Step.CONFIRM_DIRECTOR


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
    if not match or match.is_over:
        return Step.START_MATCH
    is_in_turn = draft.director in (None, director_of(match.next_number))
    return Step.RECORD if is_in_turn else Step.CONFIRM_DIRECTOR


def duplicate_of(connection: Connection, draft: Draft) -> Duplicate | None:
    is_new = draft.deal.table and not draft.is_correction
    return listings.duplicate_of(connection, draft.deal, draft.match) if is_new else None
