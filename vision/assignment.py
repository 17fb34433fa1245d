"""The assignment problem, by the Hungarian method.

The libraries that solve it either lack wheels on some of our platforms or outweigh all our code.
"""

import numpy as np

from vision.geometry import Floats

_FREE = -1


def cheapest_assignment(costs: Floats) -> Floats:
    """A different column for each row, at the least total cost. Needs no more rows than columns."""
    rows, columns = costs.shape
    holder = np.full(columns, _FREE)
    row_price, column_price = np.zeros(rows), np.zeros(columns)
    for newcomer in range(rows):
        # Grows a tree of cheapest detours until it reaches a column that nobody holds.
        slack, came_from = np.full(columns, np.inf), np.full(columns, _FREE)
        reached = np.zeros(columns, bool)
        row, column = newcomer, _FREE
        while row != _FREE:
            reduced = costs[row] - row_price[row] - column_price
            closer = ~reached & (reduced < slack)
            slack[closer], came_from[closer] = reduced[closer], column
            column = int(np.where(reached, np.inf, slack).argmin())
            step = slack[column]
            row_price[[newcomer, *holder[reached]]] += step
            column_price[reached] -= step
            slack[~reached] -= step
            reached[column], row = True, holder[column]
        while column != _FREE:
            previous = came_from[column]
            holder[column] = newcomer if previous == _FREE else holder[previous]
            column = previous
    return np.argsort(holder)[columns - rows :]
