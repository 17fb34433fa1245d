"""Pictures printed on cards: views on aces, and figures on jokers and foreign courts."""

import cv2
import numpy as np

from models.training.render.art import FACE_HEIGHT, FACE_WIDTH, Art
from models.training.render.ink import blank_face, double_ended, paint, resized
from models.training.render.rng import Rng
from models.training.render.surfaces import photograph
from vision.geometry import Pixels

PRINTING_INKS = [(205, 45, 40), (240, 195, 50), (40, 125, 65), (45, 95, 170), (150, 85, 40)]
OUTLINE = (25, 22, 20)


def scenery(art: Art, rng: Rng) -> Pixels:
    """A view the size of a face."""
    view = blank_face()
    if rng.happens(0.25):
        view = resized(photograph(art, rng), 1, 1)
    else:
        view[:] = rng.choice([(255, 255, 255), rng.near((205, 228, 245), 15)])
        rng.choice([_draw_town, _draw_town, _draw_landmarks])(view, art, rng)
    return double_ended(view) if rng.happens(0.7) else view


def _draw_town(view: Pixels, art: Art, rng: Rng) -> None:
    walls = [rng.near(rng.choice([*PRINTING_INKS, (215, 130, 50)]), 35) for _ in range(2)]
    for _ in range(rng.randint(3, 9)):
        middle, half = rng.randint(10, FACE_WIDTH - 10), rng.randint(8, 60)
        top = rng.randint(30, 125) if half < 25 else rng.randint(70, 130)
        corners = (middle - half, top), (middle + half, FACE_HEIGHT)
        cv2.rectangle(view, *corners, rng.choice(walls), cv2.FILLED)
        cv2.rectangle(view, *corners, OUTLINE, 1)
        roof = [(middle - half, top), (middle, top - rng.randint(5, 35)), (middle + half, top)]
        cv2.fillConvexPoly(view, np.array(roof), rng.colour(10, 110), cv2.LINE_AA)
        across, down = rng.randint(5, 12), rng.randint(9, 20)
        rows, columns = np.mgrid[top:FACE_HEIGHT, max(0, middle - half) : middle + half]
        windows = (rows % down < down / 2) & (columns % across < across / 2)
        windows &= columns < FACE_WIDTH
        view[rows[windows], columns[windows]] = OUTLINE
    # Engraved shading borrowed from a figure, so that fine colourful detail is no sign of a court.
    robes = resized(rng.choice(art.decks).faces[1, rng.randint(10, 12), 105:183, 45:155], 1, 0.25)
    top = rng.randint(95, 150)
    if rng.happens(0.6):
        np.minimum(view[top : top + len(robes)], robes, out=view[top : top + len(robes)])


def _draw_landmarks(view: Pixels, art: Art, rng: Rng) -> None:
    for y in (0.3, 0.7):
        drawing = rng.choice(rng.choice([art.buildings, art.buildings, art.things]))
        paint(view, resized(drawing, rng.uniform(0.7, 1), rng.uniform(0.35, 0.55)), 0.5, y)


def any_figure(art: Art, rng: Rng) -> Pixels:
    """A court's or a joker's figure, without the corners that hold its indices."""
    faces = rng.choice(art.decks).faces
    if rng.happens(0.15):
        return np.array(faces[4, rng.randint(0, 1), 35:-35, 36:-36])
    faces = art.swiss if rng.happens(0.12) else faces
    figure = recoloured(faces[rng.randrange(4), rng.randint(10, 12)], rng)
    if rng.happens(0.5):  # Or the pips beside its head.
        figure[:70, :62] = figure[-70:, -62:] = figure[:70, -58:] = figure[-70:, :58] = 255
    return figure[20:-20, 36:-36]


def recoloured(figure: Pixels, rng: Rng) -> Pixels:
    """Other inks for the robes. Red and black stay, since the figure may carry a pip."""
    red, green, blue = cv2.split(figure)
    if rng.happens(0.3):
        green, blue = blue, green
    elif rng.happens(0.3):
        blue = np.minimum(green, blue)
    return cv2.merge([red, green, blue])
