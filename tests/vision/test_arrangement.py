from dataclasses import replace

import numpy as np
import pytest

from scoring import Rank
from tests.analyses import analysis_of, evidence_of
from tests.tables import EXAMPLE
from vision.arrangement import layout_of, names_of
from vision.letters import ALPHABETS
from vision.tracking import Track


@pytest.mark.parametrize(
    ("is_legible", "is_card", "is_covered"),
    [(True, 0.6, False), (False, 1, False), (False, 0.6, True)],
)
def test_a_card_that_is_merely_illegible_is_not_taken_for_covered(is_legible, is_card, is_covered):
    first, *others = analysis_of(EXAMPLE, {}).evidence
    index = first.index if is_legible else np.full_like(first.index, 1 / first.index.size)
    cards = [replace(first, is_card=is_card, index=index), *others]
    tracks = [Track(card, 0, 0, 0, has_rested=True) for card in cards]
    names = names_of(tracks, tracks, {}, ALPHABETS, scale=1)
    assert layout_of(names, tracks, 0).has_covered == is_covered


@pytest.mark.parametrize(("chance", "rivals"), [(0.92, (Rank.NINE,)), (0.98, ())])
def test_a_watched_card_must_be_surer_than_one_in_a_photo(chance, rivals):
    photo = analysis_of(EXAMPLE, {})
    index = chance * evidence_of("8S").index + (1 - chance) * evidence_of("9S").index
    photo.evidence[3] = replace(photo.evidence[3], index=index)
    assert photo.reading().unsure == ()
    tracks = [Track(card, 0, 0, 0, has_rested=True) for card in photo.evidence]
    names = names_of(tracks, tracks, {}, ALPHABETS, scale=1)
    seen = names[tracks[3]]
    assert (seen.unsure, layout_of(names, tracks, 0).other_ranks[seen.card]) == (
        bool(rivals),
        rivals,
    )
