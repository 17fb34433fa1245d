"""A reader that keeps the networks' outputs, so that a photo is quick to read under other rules."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from vision import thresholds
from vision.crops import Frame
from vision.detector import Box
from vision.geometry import Floats, Quad
from vision.inference import Inference
from vision.networks import Network, Networks, finished
from vision.photo import open_photo
from vision.picture import Picture
from vision.reading import PhotoAnalysis, Reading, SeenCard, analyse, from_the_top

CROPS_PER_DETECTION = 20  # They take about as long.
_opened = lru_cache(1)(open_photo)


class _CachedInference(Inference):
    """Decodes its photo again only to cut a crop that it has not seen."""

    def __init__(self, source: Any, networks: Networks) -> None:
        self._source, self.networks = source, networks
        first = Inference(self.photo, networks)
        self.outline, self.scale = first.outline, first.scale
        self.work = 0  # In crops.
        self._outputs: dict[Hashable, Any] = {}

    @property
    def photo(self) -> Picture:  # type: ignore[override]
        return _opened(self._source)

    async def on_crops(self, network: Network, frame: Frame, quads: Iterable[Quad]) -> list[Floats]:
        quads = list(quads)
        self.work += len(quads)
        keys = [(network, quad.tobytes()) for quad in quads]
        new = {key: quad for key, quad in zip(keys, quads, strict=True) if key not in self._outputs}
        if new:
            outputs = await super().on_crops(network, frame, list(new.values()))
            self._outputs |= zip(new, zip(*outputs, strict=True), strict=True)
        return list(map(np.array, zip(*map(self._outputs.__getitem__, keys), strict=True)))

    async def detect(self, side: int) -> list[Box]:
        return await self._boxes(side, lambda: Inference.detect(self, side))

    async def detect_within(self, part: Quad, frame: Frame) -> list[Box]:
        key = part.tobytes(), frame
        return await self._boxes(key, lambda: Inference.detect_within(self, part, frame))

    async def _boxes(self, view: Hashable, detect: Callable[[], Awaitable[list[Box]]]) -> list[Box]:
        self.work += CROPS_PER_DETECTION
        if (key := (view, thresholds.MIN_BOX_SCORE)) not in self._outputs:
            self._outputs[key] = await detect()
        return list(self._outputs[key])


class CachingReader:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._photos: dict[Hashable, _CachedInference] = {}

    def take_work(self) -> int:
        """How many crops a reader with no cache would have cut since the last call."""
        work = sum(photo.work for photo in self._photos.values())
        for photo in self._photos.values():
            photo.work = 0
        return work

    def analysis(self, source: Any, wants_table: bool) -> PhotoAnalysis:
        if source not in self._photos:
            self._photos[source] = _CachedInference(source, self._networks)
        return finished(analyse(self._photos[source], wants_table))

    def cards(self, source: Any) -> tuple[SeenCard, ...]:
        return from_the_top(self.analysis(source, wants_table=False).cards())

    def table(self, source: Any) -> Reading:
        return self.analysis(source, wants_table=True).reading()
