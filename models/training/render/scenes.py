"""Whole labelled pictures."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import cv2
import numpy as np

from models.training.render import layouts
from models.training.render.art import Art
from models.training.render.camera import View, as_video_frame, photographed, table_to_picture
from models.training.render.canvas import Canvas
from models.training.render.decoys import banknote, card_back, clutter
from models.training.render.faces import Box, Print, draw_face
from models.training.render.hands import draw_hand
from models.training.render.other_faces import foreign_face, joker, wordless_joker
from models.training.render.rng import Rng
from models.training.render.style import Style, choose_style
from models.training.render.surfaces import any_surface
from models.training.render.wear import any_paper, smudged, worn
from scoring.cards import DECK
from scoring.table import SIZE
from vision.crops import Corner
from vision.geometry import UNIT_SQUARE, Floats, Pixels, Quad, axes, homography, project, turned
from vision.letters import LETTERED_RANKS
from vision.opencv_picture import OpenCvPicture

SHARP_PICTURE = (1440, 1080)  # In which a full table still shows its smallest indices.


class OtherFace(StrEnum):
    """What may lie in a card's place and be none of the 52, or none that can be read."""

    BACK = "back"
    JOKER = "joker"
    FOREIGN = "foreign"
    SMUDGED = "smudged"
    WORDLESS = "wordless joker"  # From afar it is a court, so only its corners are learned.


@dataclass(frozen=True)
class Setting:
    """Everything that decides a picture but chance."""

    cards: list[int | OtherFace]
    places: list[Quad]
    styles: list[Style]
    surface: Pixels
    view: View
    harshness: float
    decoys: int
    banknotes: int = 0
    patchwork: bool = False  # Each card has its own paper, light and underlay.
    in_order: bool = False  # Later cards lie on earlier ones. Otherwise any may.
    hands: tuple[Floats, ...] = ()  # The spots on the table that their fingers reach.
    moving: tuple[int, ...] = ()  # Which of the cards are blurred by motion.
    is_filmed: bool = False  # The table has edges, and the picture is a compressed video frame.
    mishap: Callable[[Pixels, Rng], Pixels] | None = None  # Such as a missed focus.


@dataclass(frozen=True)
class LaidCard:
    face: Print | OtherFace
    quad: Quad
    in_view: float  # The share that is neither covered nor outside the picture.
    indices_in_view: tuple[float, ...]  # The same for the place of an index in each `Corner`.


@dataclass(frozen=True)
class Scene:
    picture: Pixels
    cards: list[LaidCard]
    decoys: list[Quad]

    @cached_property
    def to_cut(self) -> OpenCvPicture:
        return OpenCvPicture(self.picture)


def render(setting: Setting, art: Art, rng: Rng) -> Scene:
    to_picture = table_to_picture(setting.places, setting.view, rng)
    canvas = Canvas(setting.surface, to_picture, setting.view.size, rng)
    if setting.is_filmed:
        corners = np.concatenate(setting.places)
        margin = np.array([rng.uniform(2, 6), rng.uniform(2, 6)])
        top = corners.min(0) - margin + UNIT_SQUARE * (np.ptp(corners, axis=0) + 2 * margin)
        canvas.end_table(top, any_surface(art, rng) // rng.randint(1, 3))
    decoys = _lay_decoys(canvas, setting, art, rng)
    paper = any_paper(rng)
    bend = rng.uniform(3, 10) if rng.happens(0.25) else 0
    turns = list(range(len(setting.places)))
    if not setting.in_order:
        rng.shuffle(turns)
    laid = []
    for turn in turns:
        if setting.patchwork:
            level = rng.uniform(90, 255)
            paper = rng.near((level, level, level * rng.uniform(0.6, 1.1)), level * 0.1)
        pixels, face = _draw(setting.cards[turn], setting.styles[turn], setting, art, rng)
        laid.append((face, canvas.lay(worn(pixels, paper, rng), setting.places[turn], bend=bend)))
    for card in setting.moving:
        canvas.blur_by_motion(project(to_picture, setting.places[card]))
    hidden: Pixels = np.zeros(canvas.picture.shape[:2], np.uint8)
    for spot in setting.hands:
        hidden |= draw_hand(canvas.picture, to_picture, spot, rng.spread(np.pi), rng)
    cards = [
        _as_seen(face, quad, [above for _, above in laid[turn + 1 :]], hidden)
        for turn, (face, quad) in enumerate(laid)
    ]
    picture = photographed(canvas.picture, setting.harshness, rng)
    picture = setting.mishap(picture, rng) if setting.mishap else picture
    return Scene(as_video_frame(picture, rng) if setting.is_filmed else picture, cards, decoys)


def _draw(
    card: int | OtherFace, style: Style, setting: Setting, art: Art, rng: Rng
) -> tuple[Pixels, Print | OtherFace]:
    if not isinstance(card, OtherFace):
        return draw_face(card, style, art, rng)
    if card is OtherFace.SMUDGED:
        face, _ = draw_face(rng.randrange(len(DECK)), style, art, rng)
        return smudged(face, setting.surface, rng), card
    draw = {
        OtherFace.BACK: card_back,
        OtherFace.JOKER: joker,
        OtherFace.WORDLESS: wordless_joker,
        OtherFace.FOREIGN: foreign_face,
    }[card]
    return draw(art, rng), card


def _as_seen(face: Print | OtherFace, quad: Quad, above: list[Quad], hidden: Pixels) -> LaidCard:
    """`hidden` is a mask of the picture: what lies under a hand."""

    def in_view(card: Quad, box: Box) -> float:
        spots = (np.mgrid[:6, :6].reshape(2, -1).T + 0.5) / 6 * box[2:] + box[:2]
        points = project(homography(UNIT_SQUARE, card), spots)
        seen = np.all((points >= 0) & (points < hidden.shape[::-1]), axis=1)
        seen[seen] = hidden[tuple(points[seen].astype(int).T[::-1])] == 0
        for cover in above:
            edges, offsets = turned(cover) - cover, points[:, None] - cover
            seen &= np.any(edges[:, 0] * offsets[..., 1] < edges[:, 1] * offsets[..., 0], axis=1)
        return float(seen.mean())

    whole = (0, 0, 1, 1)
    index = face.index_box if isinstance(face, Print) else whole
    corners = tuple(in_view(quad[list(corner.value)], index) for corner in Corner)
    return LaidCard(face, quad, in_view(quad, whole), corners)


def _lay_decoys(canvas: Canvas, setting: Setting, art: Art, rng: Rng) -> list[Quad]:
    if setting.patchwork:
        for place in setting.places:
            underlay = place + (place - place.mean(0)) * rng.uniform(0.05, 0.22)
            canvas.lay(
                cv2.resize(np.full((1, 1, 3), rng.colour(0, 200), np.uint8), (200, 288)),
                underlay,
            )
    taken, quads = list(setting.places), []
    for _ in range(setting.banknotes):
        width = rng.uniform(0.9, 1.3)
        taken.append(layouts.beside(taken, width, width * rng.uniform(1.6, 2.2), rng))
        quads.append(canvas.lay(banknote(art, rng), taken[-1], bend=8))
    for _ in range(setting.decoys):
        if rng.happens(0.5):
            taken.append(layouts.beside(taken, 1, float(np.linalg.norm(axes(taken[0])[1])), rng))
            back = card_back(art, rng)
            for _ in range(rng.choice([1, 1, 3, 4])):
                quad = canvas.lay(back, taken[-1] + rng.normal(2) * 0.04)
        else:
            width = rng.uniform(0.5, 2)
            taken.append(layouts.beside(taken, width, width * rng.uniform(1, 2), rng))
            quad = canvas.lay(clutter(art, rng), taken[-1], round_shape=rng.happens(0.4))
        quads.append(quad)
    return quads


def random_setting(art: Art, rng: Rng) -> Setting:
    """A training picture: more varied and often harder than a real table."""
    length = rng.triangular(1.33, 1.95, 1.4)
    (layout,) = rng.choices(["table", "rows", "scattered", "piled", "deck"], [40, 22, 21, 16, 1])
    match layout:
        case "scattered":
            places = layouts.scatter(rng.randint(1, rng.choice([3, 6, 13])), length, rng)
        case "piled":
            places = layouts.piles(rng.randint(1, rng.choice([2, 6])), length, rng)
        case _:
            shapes = {"table": (2, 6), "deck": (4, rng.randint(7, 9))}
            shape = shapes.get(layout) or (rng.choice([1, 2, 2, 3]), rng.randint(2, 5))
            places = layouts.grid(*shape, length, layouts.any_spacing(rng), rng)
    bearing = rng.choice([0, 0, 0, 90]) + rng.gauss(0, 8)
    if rng.happens(0.2):
        bearing = rng.uniform(0, 360)
    # Portrait photos are turned on their side for the detector, so the far edge can be anywhere.
    roll = -bearing if rng.happens(0.7) else rng.uniform(0, 360)
    roll += rng.choice([0, 0, 180, 0, 180, 90]) + rng.gauss(0, 5)
    fill = rng.uniform(0.3, 0.65) if rng.happens(0.17) else rng.uniform(0.65, 1.08)
    view = View(rng.choice([rng.uniform(0, 25), rng.uniform(0, 58)]), bearing, roll, fill)
    if art.freehand and len(places) >= SIZE and rng.happens(0.5):
        view = replace(view, size=SHARP_PICTURE)
    return Setting(
        cards=[any_card(art, rng) for _ in places],
        places=places,
        # A style per card teaches more than a deck per picture.
        styles=[choose_style(art, rng) for _ in places],
        surface=any_surface(art, rng),
        view=view,
        harshness=rng.choice([0.5, 1, 1]),
        decoys=rng.choice([0, 1, 1, 2, 3]),
        banknotes=rng.choice([0, 0, 0, 0, 1, 2]),
        patchwork=rng.happens(0.08),
        in_order=layout == "piled",
    )


def any_card(art: Art, rng: Rng) -> int | OtherFace:
    """Letters come in many alphabets, so they need more pictures than numbers do."""
    if rng.happens(0.15):
        return rng.choices(list(OtherFace), [2, 3, 8, 2, 4 * art.freehand])[0]
    weights = [3 if card.rank in LETTERED_RANKS else 1 for card in DECK]
    return rng.choices(range(len(DECK)), weights)[0]
