"""The networks, what their outputs mean, and what `vision` asks of whoever runs them."""

from collections.abc import Coroutine, Iterable
from enum import IntEnum, StrEnum
from typing import Any, Protocol, TypeVar

from scoring.cards import Rank, Suit
from vision.crops import Corner
from vision.errors import PhotoError, PhotoProblem
from vision.geometry import Floats
from vision.letters import GLYPHS, LETTERED_RANKS

Result = TypeVar("Result")


class Network(StrEnum):
    DETECTOR = "detector"
    CORNERS = "corners"
    FACE = "face"
    INDEX = "index"
    LETTER = "letter"
    FUSION = "fusion"


class FaceKind(IntEnum):
    """What the face network takes a crop for."""

    UPRIGHT = 0
    SIDEWAYS = 1
    FOREIGN = 2  # A card with other suits than the French ones.
    NO_CARD = 3  # Also jokers, backs and illegible cards.


def _output(name: str, classes: Iterable[Any]) -> str:
    return " ".join([f"{name}:", *(getattr(one, "name", one) for one in classes)])


# In the ONNX files, an output's name lists its classes. Browsers cannot read a file's metadata.
_GLYPH, _SUIT = _output("glyph", GLYPHS), _output("suit", Suit)
OUTPUTS = {
    Network.DETECTOR: ["output0"],
    Network.CORNERS: ["offsets"],
    Network.FACE: [
        _output("rank", Rank),
        _SUIT,
        _output("kind", FaceKind),
        _output("in view", Corner),
    ],
    Network.INDEX: [_GLYPH, _SUIT, "in view"],
    Network.LETTER: [_GLYPH, _SUIT],
    Network.FUSION: [
        "kind: FRENCH FOREIGN NO_CARD",
        f"{_SUIT} by {_output('glyph', GLYPHS[:-1])}",
        _output("figure", LETTERED_RANKS),
    ],
}


def check_outputs(network: Network, names: Iterable[str]) -> None:
    """Refuses weights that were trained for other classes than this code has."""
    if list(names) != OUTPUTS[network]:
        raise PhotoError(PhotoProblem.WRONG_WEIGHTS, file=f"{network}.onnx")


class Networks(Protocol):
    async def run(self, network: Network, inputs: Iterable[Floats]) -> list[Floats]:
        """The network's `OUTPUTS`, each with a row for each input.

        It is a coroutine because a browser runs networks in another thread. That thread starts on
        the first inputs while the later ones are still being cut.
        """


def finished(coroutine: Coroutine[Any, Any, Result]) -> Result:
    """For networks that answer at once. Unlike `asyncio.run`, it works inside an event loop too."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise RuntimeError("These networks answer later, so they need an event loop.")
