from scoring import Rank, Runs, parse_table
from scoring.doubt import doubts_that_matter
from tests.tables import EXAMPLE, SCORES_NOTHING


def test_a_doubt_matters_only_if_the_total_would_change():
    doubts = {1: [Rank.QUEEN], 3: [Rank.NINE], 11: [Rank.QUEEN]}
    assert doubts_that_matter(parse_table(EXAMPLE), doubts, Runs.SHEET) == [3]


def test_two_doubts_that_matter_only_together_are_both_raised():
    table = parse_table(SCORES_NOTHING)
    assert doubts_that_matter(table, {0: [Rank.KING]}, Runs.SHEET) == []
    assert doubts_that_matter(table, {0: [Rank.KING], 6: [Rank.KING]}, Runs.SHEET) == [0, 6]


def test_too_many_doubts_to_try_are_all_raised():
    doubts = dict.fromkeys(range(5), tuple(Rank))
    assert doubts_that_matter(parse_table(EXAMPLE), doubts, Runs.SHEET) == [0, 1, 2, 3, 4]
