import numpy as np
import pytest

from scoring import Rank
from vision.crops import INDEX_VIEW, Corner
from vision.geometry import axes, rectangle
from vision.letters import GLYPHS
from vision.networks import FaceKind, Network, finished
from vision.opencv_picture import OpenCvPicture
from vision.recognition import Recogniser

PHOTO = OpenCvPicture(np.zeros((240, 320, 3), np.uint8))


class UprightOnceTurned:
    """Networks that take a card for `kind` at first, and for upright from then on."""

    def __init__(self, kind):
        self.kinds = iter([kind])

    async def run(self, network, inputs):
        sure = 20 * np.eye(len(GLYPHS))
        if network is Network.FACE:
            kind = next(self.kinds, FaceKind.UPRIGHT)
            outputs = [sure[1, :13], sure[0, :4], sure[kind, :4], np.full(4, 20.0)]
        elif network is Network.INDEX:
            outputs = [sure[0], sure[0, :4], sure[0, :1]]
        elif network is Network.LETTER:
            outputs = [sure[0], sure[0, :4]]
        else:
            outputs = [np.zeros((4, 2))]
        count = len(list(inputs))
        return [np.array([output] * count) for output in outputs]


@pytest.mark.parametrize(
    ("height", "kind", "is_turned"),
    [(110, FaceKind.NO_CARD, True), (145, FaceKind.SIDEWAYS, True), (145, FaceKind.NO_CARD, False)],
    ids=["seen from a chair", "seen from very low", "a joker"],
)
def test_a_long_card_is_turned_only_if_it_plainly_lies_on_its_side(height, kind, is_turned):
    recogniser = Recogniser(PHOTO, UprightOnceTurned(kind))
    (one,) = finished(recogniser.evidence([rectangle(160, 120, 100, height)]))
    assert np.linalg.norm(axes(one.quad)[0]) == pytest.approx(height if is_turned else 100)


class AtOdds:
    """The index network sees a 7, in one suit or in any, and the letter network sees a K."""

    def __init__(self, face, index_suits):
        sure = 20 * np.eye(len(GLYPHS))
        self.outputs = {
            Network.CORNERS: [np.zeros((4, 2))],
            Network.FACE: [sure[face - 1, :13], sure[0, :4], sure[FaceKind.UPRIGHT, :4], [20] * 4],
            Network.INDEX: [sure[GLYPHS.index("7")], index_suits, [20]],
            Network.LETTER: [sure[GLYPHS.index("K")], sure[0, :4]],
        }

    async def run(self, network, inputs):
        count = len(list(inputs))
        return [np.array([output] * count) for output in self.outputs[network]]


@pytest.mark.parametrize(
    ("face", "index_suits", "chance_of_k"),
    [
        (Rank.SEVEN, [20, 0, 0, 0], 0),
        (Rank.SEVEN, [0, 0, 0, 0], 0.5),
        (Rank.SEVEN, [0, 0, 0, 20], 0.5),
        (Rank.KING, [20, 0, 0, 0], 0.5),
    ],
    ids=["a clear number", "an unclear number", "pips of another suit", "a court"],
)
def test_only_courts_and_unclear_cards_get_a_second_opinion(face, index_suits, chance_of_k):
    recogniser = Recogniser(PHOTO, AtOdds(face, index_suits))
    (one,) = finished(recogniser.evidence([rectangle(160, 120, 100, 145)]))
    assert one.glyphs[:, GLYPHS.index("K")] == pytest.approx(chance_of_k, abs=0.001)


@pytest.mark.parametrize(
    ("corner", "side", "way_up"),
    [
        (Corner.TOP_LEFT, (-1, -1), 1),
        (Corner.TOP_RIGHT, (1, -1), 1),
        (Corner.BOTTOM_LEFT, (-1, 1), -1),
        (Corner.BOTTOM_RIGHT, (1, 1), -1),
    ],
)
def test_each_corner_is_cut_upright_and_never_mirrored(corner, side, way_up):
    part = INDEX_VIEW.part(rectangle(0, 0, 100, 140), corner)
    assert tuple(np.sign(part.mean(0))) == side
    assert np.sign(axes(part).round(2)).tolist() == [[way_up, 0], [0, way_up]]
