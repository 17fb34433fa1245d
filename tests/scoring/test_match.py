import pytest

from scoring.match import director_of, standing


def test_roles_swap_after_every_deal():
    assert [director_of(number) for number in range(1, 5)] == [0, 1, 0, 1]
    assert standing([3, 5, 4]).running_totals == ((3, 0), (3, 5), (7, 5))


@pytest.mark.parametrize(
    ("points", "length", "winner", "needed"),
    [
        ([], 8, None, None),
        ([9, 1] * 3, 8, None, None),
        ([5, 5] * 3 + [7], 8, None, 8),
        ([0, 5] * 3 + [7], 8, None, 0),
        ([5, 5] * 3 + [7, 6], 8, 0, None),
        ([5, 5] * 3 + [7, 8], 8, 1, None),
        ([5, 5] * 4, 10, None, None),
        ([5, 5] * 4 + [2], 10, None, 3),
        ([5, 5] * 5, 12, None, None),
        ([5, 5] * 5 + [1, 0], 12, 0, None),
    ],
)
def test_length_winner_and_what_the_last_director_needs(points, length, winner, needed):
    state = standing(points)
    assert (state.length, state.winner, state.needed_to_win) == (length, winner, needed)


def test_deals_after_the_deciding_one_do_not_count():
    state = standing([6, 5] + [5, 5] * 3 + [0, 20])
    assert (state.played, state.totals, state.winner) == (8, (21, 20), 0)
