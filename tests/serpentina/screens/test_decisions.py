from dataclasses import replace

import pytest

from scoring import Rank, parse_table
from serpentina.screens.deal.next_step import Step, next_step
from serpentina.storage import clock
from serpentina.storage.deal import Deal, DealPhoto, Spot
from serpentina.storage.draft import Draft
from serpentina.storage.listings import Duplicate
from serpentina.storage.match import Match
from tests.tables import EXAMPLE

DEAL = Deal(parse_table(EXAMPLE).cards, id="1").scored()
DOUBT = Spot(((0, 0),) * 4, unsure=True, other_ranks=(Rank.NINE,))
DOUBTED = replace(DEAL, photo=DealPhoto("0" * 32, (1, 1), (DOUBT, *[None] * 11)))
MATCH = Match("0" * 32, ("Ana", "Boris"), clock.now())
PLAYED = MATCH.with_deal_inserted(1, DEAL)
DUPLICATE = Duplicate(PLAYED, 1)


@pytest.mark.parametrize(
    ("draft", "match", "duplicate", "step"),
    [
        (Draft(DOUBTED), MATCH, DUPLICATE, Step.ANSWER_DOUBT),
        (Draft(Deal()), MATCH, None, Step.FILL_GAPS),
        (Draft(DEAL, is_correction=True), PLAYED, None, Step.NOTHING),
        (Draft(replace(DEAL, agreed=True), is_correction=True), PLAYED, None, Step.SAVE_CORRECTION),
        (Draft(DEAL), PLAYED, DUPLICATE, Step.CHOOSE_TABLE),
        (Draft(DEAL), None, DUPLICATE, Step.CONFIRM_REPEAT),
        (Draft(DEAL), None, None, Step.START_MATCH),
        (Draft(DEAL), MATCH.ended(), None, Step.START_MATCH),
        (Draft(DEAL), MATCH, None, Step.RECORD),
        (Draft(replace(DOUBTED, agreed=True)), MATCH, None, Step.RECORD),
    ],
)
def test_the_next_step(draft, match, duplicate, step):
    assert next_step(draft, match, duplicate) is step
