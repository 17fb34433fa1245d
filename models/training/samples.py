"""Batches of crops, cut as inference cuts them and from guesses as rough as it makes."""

from collections.abc import Callable
from math import pi

import cv2
import numpy as np

from models.training.dataset import MIN_IN_VIEW, MOSTLY_IN_VIEW, enclosing_box, is_findable
from models.training.render.camera import noisy, shaken
from models.training.render.faces import Print
from models.training.render.rng import Rng
from models.training.render.scenes import LaidCard, OtherFace, Scene
from vision.crops import (
    CORNER_FRAME,
    FACE_FRAME,
    INDEX_VIEW,
    LETTER_VIEW,
    SPARE_CORNERS,
    USUAL_CORNERS,
    Corner,
    CornerView,
)
from vision.geometry import (
    Floats,
    Pixels,
    Quad,
    axes,
    flipped,
    homography,
    overlap,
    project,
    rectangle,
    turned,
)
from vision.letters import GLYPHS, LETTERED_RANKS, NO_INDEX, NUMBERS, OTHER_LETTER
from vision.networks import FaceKind

Batch = tuple[Pixels, Floats]
NO_LABEL = -100  # PyTorch's losses pass over it.
CORNER_BATCH = 96
UPRIGHT, SIDEWAYS, FOREIGN, ODD, ELSEWHERE = 56, 6, 9, 6, 9  # The make-up of a batch of faces.
INDICES, MIRRORED, ODD_CORNERS, OTHER_CORNERS = 108, 7, 9, 4  # And of one of corners.
NARROW_INDEX = 0.07  # Of a card's width. Most misread letters are narrower.
EXTRA_PRACTICE = {
    **dict.fromkeys("A K 2 3 4 7 9".split(), 0.7),  # Common, and like no other.
    **dict.fromkeys("J Q B H Д".split(), 1.3),
    **dict.fromkeys("Kn W F G S M Θ 11 12 13".split(), 1.6),
}
SAME_IN_A_MIRROR = {*"8 A 1 T V H W M Д Θ 11".split(), OTHER_LETTER}


def corner_batch(scenes: list[Scene], rng: Rng) -> Batch:
    """Crops, and where the true corners lie in each, for all four ways to number them."""
    crops, offsets = [], []

    def weight(card: LaidCard) -> float:
        return is_findable(card) * (1.5 if card.in_view < 0.9 else 1)

    for scene, card in _some(scenes, CORNER_BATCH, weight, rng):
        if rng.happens(0.55):
            guess = _detected(card.quad, rng)
        else:
            guess = shifted(card.quad, rng.choice([0.015, 0.03, 0.06]), rng)
        guess = turned(guess, rng.randrange(4))
        crops.append(CORNER_FRAME.cut(scene.to_cut, guess))
        true = project(homography(guess, CORNER_FRAME.inner), card.quad)
        offsets.append(
            [(turned(true, start) - CORNER_FRAME.inner) / CORNER_FRAME.width for start in range(4)]
        )
    return _stacked(crops, rng), np.array(offsets, np.float32)


def face_batch(scenes: list[Scene], rng: Rng) -> Batch:
    """Crops, and for each its rank, suit and kind, and how much of each index is in view."""
    crops, labels = [], []

    def add(scene: Scene, quad: Quad, quarters: int, *label: float) -> None:
        crop = FACE_FRAME.cut(scene.to_cut, turned(_rough(quad, rng), quarters))
        crops.append(_augmented(crop[:, ::-1] if rng.happens(0.04) else crop, 0.5, rng))
        labels.append(label)

    def add_unnamed(scene: Scene, quad: Quad, quarters: int, kind: FaceKind) -> None:
        add(scene, quad, quarters, NO_LABEL, NO_LABEL, kind, *[NO_LABEL] * len(Corner))

    def weight(card: LaidCard) -> float:
        is_plain = isinstance(card.face, Print) and card.face.rank not in LETTERED_RANKS
        return _is_french(card) * (1.5 if is_plain else 1) * (1.5 if card.in_view < 0.9 else 1)

    for scene, card in _some(scenes, UPRIGHT, weight, rng):
        face, end = _print_of(card), rng.randrange(2)
        # A half turn swaps each corner with its opposite, which `Corner` lists beside it.
        in_view = [card.indices_in_view[at ^ end] for at in range(len(Corner))]
        add(scene, card.quad, 2 * end, face.rank - 1, face.suit, FaceKind.UPRIGHT, *in_view)
    for scene, card in _some(scenes, SIDEWAYS, _is_french, rng):
        add_unnamed(scene, card.quad, rng.choice([1, 3]), FaceKind.SIDEWAYS)
    for scene, card in _some(scenes, FOREIGN, _is_one_of(OtherFace.FOREIGN), rng):
        add_unnamed(scene, card.quad, rng.choice([0, 2, 0, 2, 1, 3]), FaceKind.FOREIGN)
    for scene, card in _some(
        scenes, ODD, _is_one_of(OtherFace.JOKER, OtherFace.SMUDGED, OtherFace.BACK), rng
    ):
        add_unnamed(scene, card.quad, rng.choice([0, 2, 0, 2, 1, 3]), FaceKind.NO_CARD)
    for scene, place in _places_of_no_card(scenes, ELSEWHERE, rng):
        add_unnamed(scene, place, rng.randrange(4), FaceKind.NO_CARD)
    return _stacked(crops, rng), np.array(labels, np.float32)


def index_batch(scenes: list[Scene], rng: Rng) -> Batch:
    return _corner_views(scenes, INDEX_VIEW, _index_practice, rng)


def letter_batch(scenes: list[Scene], rng: Rng) -> Batch:
    return _corner_views(scenes, LETTER_VIEW, _letter_practice, rng)


def _corner_views(
    scenes: list[Scene],
    view: CornerView,
    practice: Callable[[Print, Corner, float], float],
    rng: Rng,
) -> Batch:
    """Crops, and for each its glyph and suit, and how much of the index's place is in view."""
    crops, labels = [], []
    none = GLYPHS.index(NO_INDEX)

    def add(scene: Scene, quad: Quad, corner: Corner, *label: float) -> None:
        crops.append(_augmented(view.cut(scene.to_cut, _rough(quad, rng), corner), 1.2, rng))
        labels.append(label)

    corners = [
        (scene, card, corner, in_view)
        for scene in scenes
        for card in filter(_is_french, scene.cards)
        for corner, in_view in zip(Corner, card.indices_in_view, strict=True)
    ]
    weights = [practice(_print_of(card), corner, in_view) for _, card, corner, in_view in corners]
    chosen = rng.choices(corners, weights, k=INDICES + MIRRORED)
    for number, (scene, card, corner, in_view) in enumerate(chosen):
        face = _print_of(card)
        glyph = face.glyph if face.glyph in GLYPHS else OTHER_LETTER
        if in_view < MIN_IN_VIEW:
            add(scene, card.quad, corner, NO_LABEL, NO_LABEL, in_view)
        elif corner in SPARE_CORNERS and not face.four_indices:
            add(scene, card.quad, corner, none, NO_LABEL, in_view)
        elif number < MIRRORED and glyph not in SAME_IN_A_MIRROR and card.in_view == 1:
            # A mirrored glyph is none, so that a mirror image reads badly and is noticed.
            add(scene, flipped(card.quad), corner, none, NO_LABEL, in_view)
        else:
            add(scene, card.quad, corner, GLYPHS.index(glyph), face.suit, in_view)
    unlettered = _is_one_of(
        OtherFace.JOKER, OtherFace.WORDLESS, OtherFace.SMUDGED, OtherFace.FOREIGN
    )
    for scene, card in _some(scenes, ODD_CORNERS, unlettered, rng):
        quad = turned(card.quad, rng.choice([0, 0, 1]))
        corner = rng.choice([*USUAL_CORNERS, *Corner])
        add(scene, quad, corner, none, NO_LABEL, 1 if card.in_view == 1 else NO_LABEL)
    for scene, place in _places_of_no_card(scenes, OTHER_CORNERS, rng, away_from_cards=True):
        add(scene, place, rng.choice(list(Corner)), none, NO_LABEL, NO_LABEL)
    return _stacked(crops, rng), np.array(labels, np.float32)


def _index_practice(face: Print, corner: Corner, in_view: float) -> float:
    """How often to show a corner, beside a plain and open index."""
    if face.glyph in NUMBERS and face.rank in LETTERED_RANKS:
        return 0  # Those are for the face network alone.
    place = 1 if corner in USUAL_CORNERS else 0.5 if face.four_indices else 0.08
    narrow = 1.6 if face.index_box[2] < NARROW_INDEX else 1
    clipped = 2.5 if in_view < MIN_IN_VIEW else 1.5 if in_view < 1 else 1
    return place * narrow * clipped * EXTRA_PRACTICE.get(face.glyph, 1)


def _letter_practice(face: Print, corner: Corner, in_view: float) -> float:
    """The letter network is not asked what is in view, and seldom about a number."""
    often = (1 if face.rank in LETTERED_RANKS else 0.3) * (in_view >= MIN_IN_VIEW)
    return often * _index_practice(face, corner, 1)


def _is_french(card: LaidCard) -> bool:
    return isinstance(card.face, Print) and is_findable(card)


def _is_one_of(*kinds: OtherFace) -> Callable[[LaidCard], bool]:
    return lambda card: card.face in kinds and card.in_view >= MOSTLY_IN_VIEW


def _print_of(card: LaidCard) -> Print:
    assert isinstance(card.face, Print)
    return card.face


def _some(
    scenes: list[Scene], count: int, weight: Callable[[LaidCard], float], rng: Rng
) -> list[tuple[Scene, LaidCard]]:
    cards = [(scene, card) for scene in scenes for card in scene.cards]
    weights = [weight(card) for _, card in cards]
    return rng.choices(cards, weights, k=count) if any(weights) else []


def _augmented(crop: Pixels, scale: float, rng: Rng) -> Pixels:
    """A card is cut many times over. This keeps it from being learned by heart."""
    crop = np.ascontiguousarray(crop)
    if rng.happens(0.1):
        crop = shaken(crop, rng.uniform(2, 9) * scale, rng)
    elif rng.happens(0.1):
        crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.6, 1.6) * scale)
    if rng.happens(0.5):
        levels = 255 * np.linspace(0, 1, 256) ** 1.5 ** rng.spread(1)
        crop = cv2.LUT(crop, levels.astype(np.uint8))
    return noisy(crop, rng.uniform(0, 5), rng) if rng.happens(0.3) else crop


def _stacked(crops: list[Pixels], rng: Rng) -> Pixels:
    """Some crops lose their colour: a greyscale photo must give its suits by shape alone."""
    to_grey = np.tile([0.299, 0.587, 0.114], (3, 1))
    return np.stack([cv2.transform(crop, to_grey) if rng.happens(0.06) else crop for crop in crops])


def _rough(quad: Quad, rng: Rng) -> Quad:
    return shifted(quad, rng.choice([0.008, 0.015, 0.028]), rng)


def shifted(quad: Quad, deviation: float, rng: Rng) -> Quad:
    noise = rng.normal(5, 2) * deviation
    return np.asarray(quad + (noise[:4] + noise[4] * 0.7) @ axes(quad), np.float32)


def _detected(quad: Quad, rng: Rng) -> Quad:
    """A box such as the detector draws. Its angle says little when the card looks square."""
    box = enclosing_box(quad)
    across, down = axes(box)
    width, height = float(np.linalg.norm(across)), float(np.linalg.norm(down))
    squarish = max(width, height) < 1.25 * min(width, height)
    error = rng.spread(pi / 4) if rng.happens(0.3 if squarish else 0.03) else rng.gauss(0, 0.07)
    x, y = shifted(box, rng.choice([0.02, 0.04, 0.09]), rng).mean(0)
    width, height = (side * rng.triangular(0.78, 1.2, 1) for side in (width, height))
    return rectangle(x, y, width, height, np.arctan2(across[1], across[0]) + error)


def _places_of_no_card(
    scenes: list[Scene], count: int, rng: Rng, away_from_cards: bool = False
) -> list[tuple[Scene, Quad]]:
    """Decoys and bits of table; unless away from cards, also half cards and crops astride two."""
    places: list[tuple[Scene, Quad]] = []
    with_cards = [scene for scene in scenes if scene.cards]
    while len(places) < count:
        scene = rng.choice(with_cards)
        quad, max_overlap = rng.choice(scene.cards).quad, 0.05 if away_from_cards else 0.6
        if not away_from_cards and rng.happens(0.15):
            half = turned(quad, rng.choice([0, 2]))
            half[2:] += (half[1::-1] - half[2:]) * rng.uniform(0.36, 0.55)
            places.append((scene, half))
            continue
        if scene.decoys and rng.happens(0.6):
            place = rng.choice(scene.decoys)
        else:
            place = quad + np.array([rng.spread(1.8), rng.spread(1.4)]) @ axes(quad)
        if all(overlap(place, card.quad) < max_overlap for card in scene.cards):
            places.append((scene, place))
    return places
