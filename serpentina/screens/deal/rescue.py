"""The tables that the cards of a refused photo could make, for the player to choose from."""

from functools import lru_cache
from statistics import mode

import numpy as np

from serpentina.storage.deal import Deal, Spot
from serpentina.storage.draft import Draft
from vision.errors import LayoutProblem
from vision.grid import MIN_ROW, fit_grids

MAX_LAYOUTS = 4
# The usual sentences for these ask for another photo, but this screen can resolve them.
_REWORDED = (
    LayoutProblem.END_MISSING,
    LayoutProblem.NO_TABLE,
    LayoutProblem.TOO_FEW_CARDS,
    LayoutProblem.UNCLEAR_TABLE,
)


def cause(draft: Draft) -> tuple[str, dict[str, object]]:
    """The key of the sentence that says why the photo was refused, and its facts."""
    photo = draft.deal.photo
    refusal, spots = (photo.refusal, photo.strays) if photo else (None, ())
    if refusal == LayoutProblem.CARD_TWICE:
        return f"error.{refusal}", {"card": mode(spot.candidates[0] for spot in spots).pretty}
    if refusal == LayoutProblem.END_MISSING and any(map(_overshoot, layouts(draft))):
        return "rescue.end_out_of_frame", {}
    return f"{'rescue' if refusal in _REWORDED else 'error'}.{refusal}", {"count": len(spots)}


def layouts(draft: Draft) -> list[Deal]:
    """The likeliest first."""
    return _layouts(draft.deal, frozenset(draft.left_out))


@lru_cache(16)  # The screen is drawn again every second.
def _layouts(deal: Deal, left_out: frozenset[int]) -> list[Deal]:
    spots = deal.photo.strays if deal.photo else ()
    kept = [at for at in range(len(spots)) if at not in left_out]
    grids = fit_grids([np.array(spots[at].corners, np.float32) for at in kept], 2 * MIN_ROW)
    deals = [
        deal.laid_out(
            _without_twins([None if at is None else kept[at] for at in grid.members], spots),
            [tuple(map(tuple, quad.round(1).tolist())) for quad in grid.quads],
        )
        for grid in grids[:MAX_LAYOUTS]
    ]
    # A card is likelier to be out of the frame than to have been overlooked inside it.
    return sorted(deals, key=_overshoot, reverse=True)


def _without_twins(members: list[int | None], spots: tuple[Spot, ...]) -> list[int | None]:
    """A table holds each card once, so a second copy leaves a gap for the player to fill."""
    cards = [None if at is None else spots[at].candidates[0] for at in members]
    return [None if cards[cell] in cards[:cell] else at for cell, at in enumerate(members)]


def _overshoot(deal: Deal) -> float:
    return sum(deal.photo.out_of_frame.values()) if deal.photo else 0


def written(deal: Deal) -> str:
    """Names a layout, so that a late tap cannot choose another than it showed."""
    return " ".join(str(card or "-") for card in deal.cards)
