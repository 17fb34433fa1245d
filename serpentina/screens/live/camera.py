"""A page's open camera. It lives in the host's memory, so a frame stores nothing."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import Field, FiniteFloat

from scoring import Table
from scoring.errors import InputError
from scoring.table import Cell
from serpentina.screens.deal.scans import StoredCopy
from serpentina.screens.errors import as_input_error
from serpentina.screens.live.unfinished import Sighting, Unfinished
from serpentina.storage.deal import Deal
from serpentina.storage.devices import ScreenVersion
from serpentina.storage.match import new_id
from vision.drift import Thumbnail
from vision.networks import Networks
from vision.picture import Picture
from vision.reading import Reading
from vision.tracking import REST
from vision.watching import WatchedDeal, Watcher

HELD_GAP = 0.14  # Seconds. Shorter than the watcher needs, so that outlines keep up with a hand.
DEALS_REMEMBERED = 4


@dataclass(frozen=True)
class Frame:
    """What the page sends beside the pixels."""

    camera: Annotated[str, Field(min_length=1, max_length=64)]  # New each time that it is opened.
    time: FiniteFloat  # Seconds on the page's clock.
    is_propped: bool = False
    version: ScreenVersion = field(default_factory=ScreenVersion)


class Found(NamedTuple):
    id: str  # As a tap has one, so that it is stored once.
    deal: Deal
    jpeg: bytes


class Drawn(NamedTuple):
    basis: object = None  # All that the HTML depends on.
    html: str = ""


class Camera:
    def __init__(
        self, networks: Networks, copy: Callable[[Picture], Awaitable[StoredCopy]], is_propped: bool
    ) -> None:
        # A viewfinder is aimed at a deal that is over, so it need not wait for cards to rest.
        self.watcher = Watcher(networks, rest=REST if is_propped else 0)
        self.is_propped, self._copy = is_propped, copy
        self.unstored: deque[Found] = deque()  # They wait here while the storage is full.
        self.stored: deque[Deal] = deque(maxlen=DEALS_REMEMBERED)  # The latest first.
        self.count = 0  # Of all that were stored.
        self.size = (1, 1)
        self.has_seen_play = False
        self.failure: InputError | None = None  # Of the last frame.
        self.drawn = Drawn()
        self._latest: Thumbnail | None = None
        self._outlined: Thumbnail | None = None
        self._is_busy, self._decided = False, 0
        self._sure: Table | None = None
        self._unfinished = Unfinished()
        self._uncopied: deque[Sighting] = deque()  # A photo that fails is tried again.

    @property
    def drift(self) -> tuple[float, float]:
        """How far the cards have moved in the picture since they were outlined."""
        now, then = self._latest, self._outlined
        return now.drift_from(then) if now and then and now is not then else (0, 0)

    @property
    def outlook(self) -> object:
        """All that can change here and is drawn. A new thumbnail stands for a new `drift`."""
        seen = self.watcher.scene, self.size, self._latest, self._outlined
        return *seen, self.failure, self.count, self.has_seen_play

    @property
    def gap(self) -> float:
        """Seconds until the next frame is wanted."""
        return self.watcher.gap if self.is_propped else HELD_GAP

    async def see(self, picture: Picture, time: float) -> None:
        """A frame that comes while the networks are busy with another only moves the outlines."""
        self.size = round(picture.size[0] * picture.scale), round(picture.size[1] * picture.scale)
        self._latest = thumbnail = None if self.is_propped else Thumbnail(picture)
        if self._is_busy:
            return
        self._is_busy, before = True, self.watcher.scene
        try:
            decided = await self.watcher.see(picture, time)
            if self.watcher.scene.cards != before.cards:
                self._outlined = thumbnail
            self._uncopied += self._finds(decided, picture, time)
            while self._uncopied:
                await self._add(*self._uncopied[0])
                self._uncopied.popleft()
            self.failure = None
        except Exception as error:
            self.failure = as_input_error(error, "A frame could not be read.")
        finally:
            self._is_busy = False

    def _finds(
        self, decided: WatchedDeal | None, picture: Picture, time: float
    ) -> Iterator[Sighting]:
        scene = self.watcher.scene
        if decided:
            self._decided, self._sure = decided.number, None
        # A decided table counts again if a better view ends its doubts, or if cards are relaid.
        deal = decided or scene.deal
        if deal and deal.number <= self._decided and not deal.doubts:
            if not self._sure or deal.table not in self._sure.forms():
                self._sure = deal.table
                yield Sighting(deal.reading, deal.photo, deal.start)
        elif decided and self.is_propped:
            yield Sighting(decided.reading, decided.photo, decided.start)
        if self.is_propped:
            self.has_seen_play |= bool(scene.plays or scene.deal)
            if unfinished := self._unfinished.see(scene, picture, time):
                yield unfinished

    async def _add(self, reading: Reading, photo: Picture, start: Cell | None) -> None:
        copy = await self._copy(photo)
        # A moving camera comes upon the cards in an order of its own.
        deal = copy.with_reading(reading, start if self.is_propped else None)
        self.unstored.append(Found(new_id(), deal, copy.jpeg))
