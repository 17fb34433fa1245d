"""A match as lists and statistics need it: without its cards, photos and history."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from scoring import Runs
from scoring.match import Standing, director_of, standing
from serpentina.storage.names import sides_of


class Summary(NamedTuple):
    id: str
    started: datetime
    names: tuple[str, str]  # The first directs the first deal.
    runs: Runs
    points: Sequence[int]  # Of the deals that count.
    standing: Standing
    status: Literal["under way", "over", "deleted"] = "under way"
    has_conflict: bool = False

    @property
    def sides(self) -> tuple[int, int]:
        return sides_of(*self.names)

    @property
    def ended_early(self) -> bool:
        return self.status == "over" and self.standing.winner is None

    def with_points(self, points: Sequence[int]) -> "Summary":
        return self._replace(points=points, standing=standing(points))

    def director(self, number: int) -> str:
        return self.names[director_of(number)]

    def defender(self, number: int) -> str:
        return self.names[1 - director_of(number)]

    def deals(self) -> Iterator[tuple[int, int]]:
        """Each one's number and points."""
        return enumerate(self.points, 1)
