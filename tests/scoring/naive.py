"""The rules, word for word and slowly. It shares no code with the product."""

from itertools import combinations

CELLS = [(row, column) for row in range(2) for column in range(6)]


def touch(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def connected(cells):
    reached = [cells[0]]
    for cell in reached:
        reached += [other for other in cells if other not in reached and touch(cell, other)]
    return len(reached) == len(cells)


def consecutive(ranks):
    return len(set(ranks)) == len(ranks) and any(
        set(ranks) == {(first + step) % 13 for step in range(len(ranks))} for first in ranks
    )


def total(table, run_rule):
    rank = {cell: table.rows[cell[0]][cell[1]].rank % 13 for cell in CELLS}
    pairs = sum(touch(a, b) and rank[a] == rank[b] for a, b in combinations(CELLS, 2))
    runs = [
        frozenset(cells)
        for size in range(3, len(set(rank.values())) + 1)
        for cells in combinations(CELLS, size)
        if consecutive([rank[cell] for cell in cells])
        and connected(cells)
        and (run_rule != "straight" or len({row for row, _ in cells}) == 1)
    ]
    runs = [run for run in runs if not any(run < other for other in runs)]
    if run_rule != "sheet":
        return 2 * pairs + sum(map(len, runs))
    by_ranks = {}
    for run in runs:
        by_ranks.setdefault(frozenset(rank[cell] for cell in run), []).append(run)
    return 2 * pairs + sum(len(ranks) * fewest(group) for ranks, group in by_ranks.items())


def fewest(runs):
    used = frozenset().union(*runs)
    return next(
        count
        for count in range(1, len(runs) + 1)
        if any(frozenset().union(*some) == used for some in combinations(runs, count))
    )
