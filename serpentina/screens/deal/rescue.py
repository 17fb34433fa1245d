"""The tables that the cards of a refused photo could make, for the player to choose from."""

from functools import lru_cache

import numpy as np

from serpentina.storage.deal import Deal
from serpentina.storage.draft import Draft
from vision.errors import LayoutProblem
from vision.grid import SHORTEST_ROW, fit_grids

MOST_LAYOUTS = 4


def cause(draft: Draft) -> str | None:
    refusal = draft.deal.photo.refusal if draft.deal.photo else None
    is_cut_off = any(map(_overshoot, layouts(draft)))
    return "end_out_of_frame" if refusal == LayoutProblem.END_MISSING and is_cut_off else refusal


def layouts(draft: Draft) -> list[Deal]:
    """The likeliest first."""
    return _layouts(draft.deal, frozenset(draft.left_out))


@lru_cache(16)  # The screen is drawn again every second.
def _layouts(deal: Deal, left_out: frozenset[int]) -> list[Deal]:
    spots = deal.photo.strays if deal.photo else ()
    kept = [at for at in range(len(spots)) if at not in left_out]
    grids = fit_grids([np.array(spots[at].corners, np.float32) for at in kept], 2 * SHORTEST_ROW)
    deals = [
        deal.laid_out(
            [None if member is None else kept[member] for member in grid.members],
            [tuple(map(tuple, quad.round(1).tolist())) for quad in grid.quads],
        )
        for grid in grids[:MOST_LAYOUTS]
    ]
    # A card is likelier to be out of the frame than to have been overlooked inside it.
    return sorted(deals, key=_overshoot, reverse=True)


def _overshoot(deal: Deal) -> float:
    return sum(deal.photo.out_of_frame.values()) if deal.photo else 0


def written(deal: Deal) -> str:
    """Names a layout, so that a late tap cannot choose another than it showed."""
    return " ".join(str(card or "-") for card in deal.cards)
