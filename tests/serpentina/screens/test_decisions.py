from dataclasses import replace

import pytest

from scoring import Rank, parse_table
from serpentina.screens.deal.next_step import Step, next_step
from serpentina.storage import clock
from serpentina.storage.deal import Deal, DealPhoto, Spot
from serpentina.storage.draft import Draft
from serpentina.storage.listings import Twin
from serpentina.storage.match import Match
from tests.tables import EXAMPLE

DEAL = Deal(parse_table(EXAMPLE).cards).scored()
DOUBT = Spot(((0, 0),) * 4, unsure=True, other_ranks=(Rank.NINE,))
DOUBTED = replace(DEAL, photo=DealPhoto("0" * 32, (1, 1), (DOUBT, *[None] * 11)))
MATCH = Match("0" * 32, ("Ana", "Boris"), clock.now())
TWIN = Twin(MATCH.id, MATCH.names, 1)


@pytest.mark.parametrize(
    ("draft", "match", "twin", "step"),
    [
        (Draft(DOUBTED), MATCH, TWIN, Step.ANSWER_DOUBT),
        (Draft(Deal()), MATCH, None, Step.FILL_GAPS),
        (Draft(DEAL, recorded=DEAL), MATCH, None, Step.NOTHING),
        (Draft(DEAL, recorded=Deal()), MATCH, None, Step.SAVE_CORRECTION),
        (Draft(DEAL), MATCH.with_deal_inserted(1, DEAL), TWIN, Step.SETTLE_RIVAL),
        (Draft(DEAL), None, TWIN, Step.CONFIRM_REPEAT),
        (Draft(DEAL), None, None, Step.START_MATCH),
        (Draft(DEAL), MATCH.ended(), None, Step.START_MATCH),
        (Draft(DEAL), MATCH, None, Step.RECORD),
        (Draft(replace(DOUBTED, agreed=True)), MATCH, None, Step.RECORD),
    ],
)
def test_the_next_step(draft, match, twin, step):
    assert next_step(draft, match, twin) is step
