"""Turns what a host has read in a photo into a deal for the player to check."""

from typing import NamedTuple

from scoring import Rank
from serpentina.storage.deal import Deal, DealPhoto, Spot
from vision.reading import SURE_FROM, Reading, SeenCard

STORED_SIDE, STORED_QUALITY = 1600, 80
WORTH_ASKING = 0.01
MOST_UNACCOUNTED = 0.05  # If more than this is left to cards beyond the runners-up, any may be it.


class Scan(NamedTuple):
    reading: Reading
    jpeg: bytes  # The photo to keep, at `STORED_SIDE` and with no tags.
    size: tuple[int, int]
    scale: float  # From the pixels of the reading to those of `jpeg`.

    def as_deal(self, photo_id: str) -> Deal:
        cells = tuple(self._spot(seen) if seen else None for seen in self.reading.cells)
        strays, cards = tuple(map(self._spot, self.reading.strays)), sum(self.reading.rows, ())
        return Deal(cards, photo=DealPhoto(photo_id, self.size, cells, strays, read=cards))

    def _spot(self, seen: SeenCard) -> Spot:
        corners = tuple(
            (round(x * self.scale, 1), round(y * self.scale, 1)) for x, y in seen.corners
        )
        candidates = (seen.card, *(card for card, _ in seen.runners_up))
        return Spot(corners, candidates, seen.unsure, other_ranks(seen))


def other_ranks(seen: SeenCard) -> tuple[Rank, ...]:
    """The ranks that the card may have instead. None if only its suit is in doubt."""
    rank = seen.card.rank
    same = seen.confidence + sum(chance for card, chance in seen.runners_up if card.rank == rank)
    if same >= SURE_FROM:
        return ()
    rivals = [(card.rank, chance) for card, chance in seen.runners_up if card.rank != rank]
    if same + sum(chance for _, chance in rivals) < 1 - MOST_UNACCOUNTED:
        return tuple(other for other in Rank if other != rank)
    return tuple(sorted({other for other, chance in rivals if chance >= WORTH_ASKING}))
