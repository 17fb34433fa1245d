import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Card, Rank, Runs, Suit, Table, parse_table, score
from tests.scoring import naive
from tests.tables import EXAMPLE, WRAPAROUND, tables

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text(encoding="utf-8"))


def totals(table):
    return {runs: score(table, runs).total for runs in Runs}


def written(found):
    return " ".join(map(str, found.cards))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule_case(case):
    assert totals(parse_table(case["table"])) == case["total"]


@given(tables())
def test_agrees_with_the_naive_scorer(table):
    assert totals(table) == {runs: naive.total(table, runs) for runs in Runs}


@given(tables())
def test_turning_and_mirroring_change_nothing(table):
    assert len(set(table.forms())) == 4
    assert [totals(form) for form in table.forms()] == [totals(table)] * 4


@given(tables(), st.lists(st.permutations(list(Suit)), min_size=13, max_size=13))
def test_suits_do_not_matter(table, orders):
    cards = [Card(c.rank, orders[c.rank - 1][list(Suit).index(c.suit)]) for c in table.cards]
    assert totals(Table(tuple(cards))) == totals(table)


@given(tables(), st.integers(1, 12))
def test_ranks_form_a_circle(table, shift):
    cards = [Card(Rank((card.rank + shift - 1) % 13 + 1), card.suit) for card in table.cards]
    assert totals(Table(tuple(cards))) == totals(table)


@given(tables(), st.sampled_from(Runs))
def test_explanations_point_at_their_own_cards(table, runs):
    result = score(table, runs)
    for found in (*result.combinations, *result.near_misses):
        assert tuple(table[cell] for cell in found.cells) == found.cards
    counted = {found.cards for found in result.combinations}
    assert counted.isdisjoint(miss.cards for miss in result.near_misses)


def test_the_worked_example_is_explained_as_the_rules_do():
    result = score(parse_table(EXAMPLE))
    assert [(found.kind, written(found), found.points) for found in result.combinations] == [
        ("pair", "5H 5C", 2),
        ("pair", "8S 8D", 2),
        ("pair", "8D 8H", 2),
        ("run", "2C 3S 4C 5D", 4),
        ("run", "2D 3S 4C 5C", 4),
    ]
    assert [(miss.reason, written(miss)) for miss in result.near_misses] == [
        ("diagonal_pair", "2C 2D"),
        ("no_new_card", "2D 3S 4C 5D"),
        ("diagonal_run", "2D 3S 4C 5H"),
    ]


def test_the_straight_rule_names_the_runs_it_leaves_out():
    misses = score(parse_table(EXAMPLE), "straight").near_misses
    assert ("not_straight", "2C 3S 4C 5D") in [(miss.reason, written(miss)) for miss in misses]


@pytest.mark.parametrize(
    ("run", "wraps"), [("KS AS 2S", True), ("QS KS AS", False), ("AS 2S 3S", False)]
)
def test_only_king_ace_two_is_a_wraparound(run, wraps):
    (found,) = score(parse_table(WRAPAROUND.replace("KS AS 2S", run))).combinations[:1]
    assert found.wraparound is wraps


def test_scoring_needs_only_the_standard_library():
    script = "import scoring; print(scoring.score(scoring.notation.WORKED_EXAMPLE).total)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-S", "-c", script], cwd=root).strip() == b"14"
