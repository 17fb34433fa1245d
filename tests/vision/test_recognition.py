import shutil
from collections import Counter

import numpy as np
import pytest

from tests.pictures import EXAMPLE_PHOTO, blurred, outline
from vision import PhotoError
from vision.crops import INDEX_VIEW, Corner
from vision.detector import Box
from vision.geometry import axes, rectangle
from vision.inference import Inference
from vision.networks import Network, finished
from vision.opencv_picture import OpenCvPicture
from vision.photo import open_photo
from vision.recognition import Recogniser
from vision.runtime import SHIPPED, SHIPPED_NETWORKS, OnnxNetworks


class CountingNetworks:
    def __init__(self):
        self.crops = Counter()

    async def run(self, network, inputs):
        inputs = list(inputs)
        self.crops[network] += len(inputs)
        return await SHIPPED_NETWORKS.run(network, inputs)


def recognised(photo, quad, networks=SHIPPED_NETWORKS):
    recogniser = Recogniser(Inference(photo, networks), is_mirrored=False)
    (card,) = finished(recogniser.evidence([Box(quad, 0.9)]))
    return card


def test_a_card_that_looks_wider_than_tall_is_turned_by_its_face():
    photo = open_photo(EXAMPLE_PHOTO)
    flat = OpenCvPicture(np.ascontiguousarray(photo.pixels[::2]))
    card = recognised(flat, outline(3) / np.float32([1, 2]))
    width, height = np.linalg.norm(axes(card.quad), axis=1)
    assert (card.glyph, card.is_clear, width > height) == ("8", True, True)


@pytest.mark.parametrize(
    ("cell", "blur", "index_crops", "letter_crops"),
    [(3, 0.1, 2, 0), (1, 0.1, 2, 2), (3, 9, 4, 4)],
    ids=["a clear number", "a clear court", "an unclear number"],
)
def test_only_courts_and_unclear_cards_get_more_looks(cell, blur, index_crops, letter_crops):
    recognised(open_photo(blurred(cell, blur)), outline(cell), networks := CountingNetworks())
    assert (networks.crops["index"], networks.crops["letter"]) == (index_crops, letter_crops)


def test_weights_with_other_classes_are_refused(tmp_path):
    shutil.copy(SHIPPED / "face.onnx", tmp_path / "index.onnx")
    with pytest.raises(PhotoError, match="wrong_weights"):
        finished(OnnxNetworks(tmp_path).run(Network.INDEX, np.zeros((1, 96, 64, 3), np.uint8)))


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
