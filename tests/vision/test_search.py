import numpy as np
import pytest

from vision import search
from vision.detector import Box
from vision.geometry import rectangle
from vision.recognition import Glimpse


@pytest.mark.parametrize(("is_card", "kept"), [(0.5, False), (0.95, True)])
def test_a_sure_detector_does_not_overrule_a_reader_that_sees_no_card(is_card, kept, monkeypatch):
    quad, illegible = rectangle(160, 120, 60, 90), np.repeat([0.25, 0], [4, 48])
    monkeypatch.setattr(search, "detect", lambda *_: [Box(quad, 0.95)])
    monkeypatch.setattr(search, "read_boxes", lambda *_: [Glimpse(quad, is_card, illegible)])
    looking = search.Search(np.zeros((240, 320, 3), np.uint8), networks=None)
    looking.look()
    assert len(looking.found) == kept
