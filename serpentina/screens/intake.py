"""Turns an uploaded photo into a deal for the player to check."""

from sqlite3 import Connection
from typing import NamedTuple

from scoring import Rank
from serpentina.storage import photos
from serpentina.storage.records import Corners, Deal, Sight, Sighting
from vision.draw import as_jpeg, reduced
from vision.photo import open_photo
from vision.reading import SURE_FROM, Reading, SeenCard, table_in
from vision.runtime import SHIPPED_NETWORKS

STORED_SIDE, STORED_QUALITY = 1600, 80
WORTH_ASKING = 0.01


class Intake(NamedTuple):
    reading: Reading
    jpeg: bytes
    size: tuple[int, int]
    scale: float  # From the uploaded file's pixels to those of `jpeg`.

    def keep(self, connection: Connection) -> Deal:
        sights = tuple(self._sight(seen) if seen else None for seen in self.reading.cells)
        strays = tuple(map(self._corners, self.reading.strays))
        sighting = Sighting(photos.keep(connection, self.jpeg), self.size, sights, strays)
        return Deal(self.reading.rows[0] + self.reading.rows[1], sighting=sighting)

    def _sight(self, seen: SeenCard) -> Sight:
        candidates = (seen.card, *(card for card, _ in seen.runners_up))
        return Sight(self._corners(seen), candidates, seen.unsure, other_ranks(seen))

    def _corners(self, seen: SeenCard) -> Corners:
        return tuple((round(x * self.scale, 1), round(y * self.scale, 1)) for x, y in seen.corners)


def read(content: bytes) -> Intake:
    photo = open_photo(content)
    reading, small = table_in(photo, SHIPPED_NETWORKS), reduced(photo.pixels, STORED_SIDE)
    scale = max(small.shape) / max(photo.pixels.shape) / photo.scale
    return Intake(reading, as_jpeg(small, STORED_QUALITY), (small.shape[1], small.shape[0]), scale)


def other_ranks(seen: SeenCard) -> tuple[Rank, ...]:
    """The ranks that the card may have instead. None if only its suit is in doubt."""
    rank = seen.card.rank
    same = seen.confidence + sum(chance for card, chance in seen.runners_up if card.rank == rank)
    if same >= SURE_FROM:
        return ()
    rivals = [(card.rank, chance) for card, chance in seen.runners_up if card.rank != rank]
    if same + sum(chance for _, chance in rivals) < 1 - 5 * WORTH_ASKING:
        return tuple(other for other in Rank if other != rank)
    return tuple(sorted({other for other, chance in rivals if chance >= WORTH_ASKING}))
