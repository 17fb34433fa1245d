"""The review of random deals, and the judging of their plays."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.speed.measuring import Figure, milliseconds
from scoring import Card, Runs, Table, review
from scoring.cards import DECK
from scoring.incremental import run_to_end
from scoring.judging import judge
from scoring.play import CORNERS, ROLES, Role, laid_out
from scoring.position import Position

DEALS, DEALS_JUDGED = 200, 24


def played_at_random(rng: Random) -> Table:
    """Legally, so that the review runs to the last card."""
    dealt = rng.sample(DECK, len(ROLES))
    hands = {Role.DIRECTOR: dealt[::2], Role.DEFENDER: dealt[1::2]}
    played: list[Card] = []
    for turn, role in enumerate(ROLES):
        following = [card for card in hands[role] if turn % 2 and card.follows(played[-1])]
        played.append(rng.choice(following or hands[role]))
        hands[role].remove(played[-1])
    return laid_out(played, CORNERS[0])


def measure(_: Path) -> Iterator[Figure]:
    rng = Random(0)
    tables = [played_at_random(rng) for _ in range(DEALS)]
    for runs in Runs:
        times = [milliseconds(review, table, runs) for table in tables]
        yield Figure(f"Review of {DEALS} deals, `{runs}`: median", median(times), "ms", 200)
        yield Figure("… slowest", max(times), "ms", 2000)
    ends = [Position.of_table(table, CORNERS[0]) for table in tables[:DEALS_JUDGED]]
    times = [milliseconds(run_to_end, judge(end, Runs.SHEET)) for end in ends]
    yield Figure(f"Judging the plays of {DEALS_JUDGED} deals: median", median(times), "ms")
