"""The shipped fusion model, on made-up outputs of the other networks."""

import numpy as np
import pytest

from scoring import parse_card
from tests.analyses import QUAD, SUITS
from vision.evidence import FEATURES, CardEvidence
from vision.letters import GLYPHS
from vision.networks import FaceKind, Network, finished
from vision.reading import PhotoAnalysis
from vision.runtime import SHIPPED_NETWORKS

SURE = 9  # A logit, against 0 for the other classes.


def named(face, *corners, letters=(), hidden=(), kind=FaceKind.UPRIGHT):
    """`corners` are what the index network sees, and `letters` what the letter network sees."""
    seen, card = np.zeros(1, FEATURES), parse_card(face)
    (one,) = seen
    one["box_score"], one["face_kind"][kind] = 0.95, SURE
    one["face_rank"][card.rank - 1] = one["face_suit"][SUITS.index(card.suit)] = SURE
    one["face_in_view"] = [-5 if at in hidden else 7 for at in range(4)]
    for network, indices in (("index", corners), ("letter", letters)):
        for at, index in enumerate(indices):
            one[f"{network}_glyph"][at, GLYPHS.index(index[:-1])] = SURE
            one[f"{network}_suit"][at, SUITS.index(index[-1])] = SURE * (index[:-1] != "none")
            one["index_in_view"][at] = one["face_in_view"][at]
    outputs = finished(SHIPPED_NETWORKS.run(Network.FUSION, [seen.view(np.float32)]))
    kinds, index, figure = (output[0] for output in outputs)
    (read,) = PhotoAnalysis([CardEvidence(QUAD, *kinds[:2].tolist(), index, figure)], [], 1).cards()
    return f"{read.card}{'?' * read.unsure}"


@pytest.mark.parametrize("card", ["2C", "7H", "10S"])
def test_networks_that_agree_make_a_sure_card(card):
    assert named(card, card, card) == card


def test_the_indices_outweigh_the_count_of_pips():
    assert named("8D", "9D", "9D").startswith("9D")


def test_a_court_is_unsure_where_its_figure_and_one_network_dispute_the_other():
    assert named("JS", "JS", "JS", letters=["JS", "JS"]) == "JS"
    assert named("QS", "JS", "JS", letters=["QS", "QS"]).endswith("?")


def test_a_card_under_another_is_never_a_blend_of_the_two():
    assert named("10H", "10H", "KD", hidden=[1]).startswith("10H")
    assert named("10H", "10H", "KD").rstrip("?") in ("10H", "KD")


def test_a_card_with_both_usual_indices_hidden_is_named_by_its_other_corners():
    corners = ["5S", "5S", "KD", "KD"]
    assert named("KD", *corners, letters=corners, hidden=[0, 1]).startswith("KD")


def test_other_corners_that_are_bare_count_for_nothing():
    corners = ["5S", "5S", "noneD", "noneD"]
    assert named("5S", *corners, letters=corners) == "5S"


@pytest.mark.parametrize("kind", [FaceKind.FOREIGN, FaceKind.NO_CARD])
def test_a_sure_detector_does_not_overrule_the_face_and_the_indices(kind):
    assert named("5H", "noneH", "noneH", kind=kind).endswith("?")
