"""Whole labelled pictures."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.training.render import layouts
from models.training.render.art import Art
from models.training.render.camera import View, photographed, table_to_picture
from models.training.render.canvas import Canvas
from models.training.render.chance import Chance
from models.training.render.decoys import card_back, clutter
from models.training.render.faces import draw_face, worn
from models.training.render.style import Style, choose_style
from models.training.render.surfaces import any_surface
from vision.geometry import Pixels, Quad, axes


@dataclass(frozen=True)
class Setting:
    """Everything that decides a picture but chance. A card of `None` lies face down."""

    cards: list[int | None]
    places: list[Quad]
    styles: list[Style]
    surface: Pixels
    view: View
    harshness: float
    decoys: int
    patchwork: bool = False  # Each card has its own paper, light and underlay.


@dataclass(frozen=True)
class Scene:
    picture: Pixels
    cards: list[tuple[int, Quad]]
    decoys: list[Quad]


def render(setting: Setting, art: Art, chance: Chance) -> Scene:
    to_picture = table_to_picture(setting.places, setting.view, chance)
    canvas = Canvas(setting.surface, to_picture, setting.view.size, chance)
    decoys = _lay_decoys(canvas, setting, art, chance)
    level = chance.uniform(205, 252)
    paper = chance.near((level, level - 2, level - chance.uniform(0, 22)), 4)
    bend = chance.uniform(3, 10) if chance.happens(0.25) else 0
    cards = []
    for turn in chance.sample(range(len(setting.places)), len(setting.places)):
        card, place = setting.cards[turn], setting.places[turn]
        if card is None:
            decoys.append(canvas.lay(card_back(art, chance), place))
            continue
        if setting.patchwork:
            level = chance.uniform(90, 255)
            paper = chance.near((level, level, level * chance.uniform(0.6, 1.1)), level * 0.1)
        face = worn(draw_face(card, setting.styles[turn], chance), paper, chance)
        cards.append((card, canvas.lay(face, place, bend=bend)))
    return Scene(photographed(canvas.picture, setting.harshness, chance), cards, decoys)


def _lay_decoys(canvas: Canvas, setting: Setting, art: Art, chance: Chance) -> list[Quad]:
    if setting.patchwork:
        for place in setting.places:
            underlay = place + (place - place.mean(0)) * chance.uniform(0.05, 0.22)
            canvas.lay(
                cv2.resize(np.full((1, 1, 3), chance.colour(0, 200), np.uint8), (200, 288)),
                underlay,
            )
    taken, quads = list(setting.places), []
    for _ in range(setting.decoys):
        if chance.happens(0.5):
            taken.append(layouts.beside(taken, 1, float(np.linalg.norm(axes(taken[0])[1])), chance))
            back = card_back(art, chance)
            for _ in range(chance.choice([1, 1, 3, 4])):
                quad = canvas.lay(back, taken[-1] + chance.normal(2) * 0.04)
        else:
            width = chance.uniform(0.5, 2)
            taken.append(layouts.beside(taken, width, width * chance.uniform(1, 2), chance))
            quad = canvas.lay(clutter(art, chance), taken[-1], round_shape=chance.happens(0.4))
        quads.append(quad)
    return quads


def random_setting(art: Art, chance: Chance) -> Setting:
    """A training picture: more varied and often harder than a real table."""
    length = chance.triangular(1.33, 1.9, 1.42)
    layout = chance.random()
    bearing = chance.choice([0, 0, 0, 90]) + chance.gauss(0, 8)
    if layout < 0.4:
        places = layouts.grid(2, 6, length, layouts.any_spacing(chance), chance)
    elif layout < 0.67:
        rows, columns = chance.choice([1, 2, 2, 3]), chance.choice([2, 3, 3, 4, 5])
        places = layouts.grid(rows, columns, length, layouts.any_spacing(chance), chance)
    else:
        places = layouts.scatter(chance.randint(1, chance.choice([5, 13])), length, chance)
    if chance.happens(0.2):
        bearing = chance.uniform(0, 360)
    # Portrait photos are turned on their side for the detector, so the far edge can be anywhere.
    roll = -bearing if chance.happens(0.7) else chance.uniform(0, 360)
    roll += chance.choice([0, 0, 180, 0, 180, 90]) + chance.gauss(0, 5)
    fill = chance.uniform(0.3, 0.65) if chance.happens(0.17) else chance.uniform(0.65, 1.06)
    view = View(chance.choice([chance.uniform(0, 25), chance.uniform(0, 58)]), bearing, roll, fill)
    cards: list[int | None] = [
        None if chance.happens(0.02) else chance.randrange(52) for _ in places
    ]
    # A style per card teaches the reader more than a deck per picture.
    styles = [choose_style(art, chance) for _ in places]
    decoys = chance.choice([0, 1, 1, 2, 3, 4])
    harshness = chance.choice([0.5, 1, 1])
    return Setting(
        cards,
        places,
        styles,
        any_surface(art, chance),
        view,
        harshness,
        decoys,
        chance.happens(0.08),
    )
