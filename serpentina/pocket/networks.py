"""Runs the networks in `static/network-worker.js`, which works while Python cuts more crops."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from serpentina.pocket.errors import PocketProblem
from vision.errors import PhotoError
from vision.geometry import Floats
from vision.networks import Network, check_outputs

LARGEST_BATCH = 6  # The worker's memory grows with it, and never shrinks.
SLOWEST = Network.INDEX


class BrowserNetworks:
    def __init__(self, run: Any) -> None:
        self._run, self._long_wait = run, asyncio.Event()

    async def run(self, network: Network, inputs: Iterable[Floats]) -> list[Floats]:
        running = [_outputs(network, self._run(network, batch)) for batch in _batches(inputs)]
        if network is SLOWEST:
            self._long_wait.set()
            self._long_wait.clear()
        return list(map(np.concatenate, zip(*await asyncio.gather(*running), strict=True)))

    async def long_wait(self) -> None:
        """Returns when Python next has time for other work."""
        await self._long_wait.wait()


def _batches(inputs: Iterable[Floats]) -> Iterator[Floats]:
    """Small ones first, so that the worker starts soon."""
    rest, size = iter(inputs), len(inputs) if isinstance(inputs, np.ndarray) else 1
    while batch := list(islice(rest, size)):
        yield np.ascontiguousarray(batch)
        size = min(size + 1, LARGEST_BATCH)


async def _outputs(network: Network, running: Any) -> list[Floats]:
    try:
        outputs = (await running).to_py()
    except Exception as error:
        raise PhotoError(PocketProblem.NO_NETWORKS, reason=error) from error
    check_outputs(network, (output["name"] for output in outputs))
    return [np.asarray(output["data"]).reshape(output["shape"]) for output in outputs]
