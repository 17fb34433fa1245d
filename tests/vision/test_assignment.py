from itertools import permutations

import numpy as np
import pytest

from vision.assignment import cheapest_assignment


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 4), (3, 6), (5, 5), (5, 6)])
def test_no_assignment_is_cheaper(rows, columns):
    every = np.array(list(permutations(range(columns), rows)))
    for costs in np.random.default_rng(0).integers(0, 6, (40, rows, columns)).astype(float):
        chosen = cheapest_assignment(costs)
        assert len(set(chosen)) == rows
        assert costs[range(rows), chosen].sum() == costs[range(rows), every].sum(1).min()
