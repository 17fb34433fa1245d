import numpy as np
import pytest

from vision.crops import Corner, index_corner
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
    (glimpse,) = finished(recogniser.glimpses([rectangle(160, 120, 100, height)]))
    assert np.linalg.norm(axes(glimpse.quad)[0]) == pytest.approx(height if is_turned else 100)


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
    part = index_corner(rectangle(0, 0, 100, 140), corner)
    assert tuple(np.sign(part.mean(0))) == side
    assert np.sign(axes(part).round(2)).tolist() == [[way_up, 0], [0, way_up]]
