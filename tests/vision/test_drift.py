import numpy as np
import pytest

from tests.films import shifted, with_cards
from vision.drift import Thumbnail
from vision.opencv_picture import OpenCvPicture


@pytest.mark.parametrize("shift", [(0, 0), (7, -3), (-120, 45), (60, 90)])
def test_a_slide_is_measured_also_when_the_exposure_changes(shift):
    first = with_cards(12)
    second = (shifted(first, *shift, degrees=1) * 0.85).astype(np.uint8)
    drift = Thumbnail(OpenCvPicture(second)).drift_from(Thumbnail(OpenCvPicture(first)))
    assert drift == pytest.approx(shift, abs=4)


def test_a_turned_phone_has_no_drift():
    upright, turned = (Thumbnail(OpenCvPicture(np.rot90(with_cards(12), n))) for n in (0, 1))
    assert turned.drift_from(upright) == (0, 0)
