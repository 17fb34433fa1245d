import numpy as np
import pytest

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
            outputs = [sure[1, :13], sure[0, :4], sure[kind, :4], np.full(2, 20.0)]
        else:
            outputs = [sure[0], sure[0, :4]] if network is Network.INDEX else [np.zeros((4, 2))]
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
