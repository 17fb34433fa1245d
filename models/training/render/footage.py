"""Films a story with a propped phone. Like a video codec, it redraws only what has changed.

The table and the cards that lie on it go through the lens, the sensor and compression. Hands, and
cards that move or are held, are only lit and pasted over that, which is several times cheaper.
"""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import replace
from functools import cache, partial
from math import cos, radians, sin, tan

import cv2
import numpy as np

from models.training.render.art import Art
from models.training.render.camera import View, any_light, noisy, table_to_picture, with_glare
from models.training.render.canvas import Canvas, Patch
from models.training.render.decoys import card_back
from models.training.render.faces import draw_face
from models.training.render.hands import draw_hand
from models.training.render.layouts import CARD_LENGTH
from models.training.render.rng import Rng
from models.training.render.story import Path, Pose, Story
from models.training.render.style import Style
from models.training.render.surfaces import any_surface
from models.training.render.wear import any_paper, worn
from scoring.cards import DECK, Card
from vision.geometry import UNIT_SQUARE, Floats, Pixels, area, flipped, is_convex, project

HARSHNESS = 0.5
BLOCK = 16  # Of the codec, in pixels.
# Seconds.
EXPOSURE, BUMP, KEY_FRAME_GAP = 1 / 60, 0.3, 10
HAND_SHRINK, HAND_MARGIN = 4, 15  # Hands are drawn small, with room round the frame for shadows.

Bounds = tuple[int, int, int, int]  # Left, top, right and bottom.
Things = dict[Hashable, Callable[[], Patch | None]]  # From the bottom up, and how to draw each.


class Footage:
    def __init__(
        self, story: Story, style: Style, surface: Pixels, view: View, art: Art, rng: Rng
    ) -> None:
        self.story, self.size, self._rng = story, view.size, rng
        self._aim = table_to_picture(story.places(rng.happens(0.7)), view, rng)
        self._empty = Canvas(surface, self._aim, view.size, rng)
        (top,), margin = story.places(True), np.array([rng.uniform(2.5, 6), rng.uniform(0.5, 3)])
        room = any_surface(art, rng) // rng.randint(1, 3)
        self._empty.end_table(top + (2 * UNIT_SQUARE - 1) * margin, room)
        self._light = any_light(view.size, HARSHNESS, rng)
        small_gain = self._light.gain[::HAND_SHRINK, ::HAND_SHRINK].copy()
        self._small_light = replace(self._light, gain=small_gain)
        self._glare = np.zeros_like(self._empty.picture)
        if rng.happens(0.35 * HARSHNESS):
            self._glare = with_glare(self._glare, rng.uniform(0.3, 0.9), rng)
        self._softness = 0.4 + rng.random() ** 3 * 1.4 * HARSHNESS
        self._noise, self._quality = 1 + rng.random() ** 3 * 11 * HARSHNESS, rng.randint(45, 85)
        # What is raised by one card width seems to lie so much farther from the camera.
        middle = np.array(view.size) / 2
        near, far = project(np.linalg.inv(self._aim), np.array([middle, middle - (0, 1)]))
        self._rise = (far - near) / np.linalg.norm(far - near) * tan(radians(view.tilt))
        self._camera = Path(0, Pose(0, 0))
        for time in story.bumps:
            self._camera.move(time, time + BUMP, self._bumped())
        paper, self._seed = any_paper(rng), rng.random()

        @cache
        def layer(card: Card | None) -> Pixels:
            own = Rng(f"{self._seed} {card}")
            face = draw_face(DECK.index(card), style, art, own)[0] if card else card_back(art, own)
            return self._empty.layer(worn(face, paper, own))

        self._layer, self._canvas, self._pose = layer, self._empty, self._camera.poses[0]
        self._lying, self._lifted = _Stack(), _Stack()
        self._table, self._frame = np.zeros_like(self._glare), np.zeros_like(self._glare)
        self._key_frame_at = -np.inf

    def frame(self, time: float) -> Pixels:
        """Ask in the order of time. The next call draws over the array that this one returns."""
        if (pose := self._camera.at(time)) != self._pose:
            self._turn_camera(pose)
        lying, lifted = self._things(time)
        changed = self._lying.update(lying)
        if time - self._key_frame_at >= KEY_FRAME_GAP:
            changed, self._key_frame_at = [(0, 0, *self.size)], time
        changed = [self._film_table(*bounds) for bounds in _merged(changed)]
        for left, top, right, bottom in _merged(changed + self._lifted.update(lifted)):
            part = self._frame[top:bottom, left:right]
            part[:] = self._table[top:bottom, left:right]
            self._lifted.paste(part, left, top)
        return self._frame

    def _bumped(self) -> Pose:
        """A knock that leaves the whole table in view."""
        (table,), reach = self.story.places(False), self.size[0] / 20
        while True:
            pose = Pose(self._rng.spread(reach), self._rng.spread(reach), 0, self._rng.spread(5))
            corners = project(self._knock(pose) @ self._aim, table)
            if ((corners >= 0) & (corners <= self.size)).all():
                return pose
            reach *= 0.98

    def _knock(self, pose: Pose) -> Floats:
        turn = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), pose.angle, 1)
        return np.vstack([turn + np.array([[0, 0, pose.x], [0, 0, pose.y]]), [0, 0, 1]])

    def _turn_camera(self, pose: Pose) -> None:
        self._pose, self._canvas, self._key_frame_at = pose, copy(self._empty), -np.inf
        self._lying, self._lifted = _Stack(), _Stack()
        self._canvas.to_picture = self._knock(pose) @ self._aim
        self._canvas.picture = cv2.warpAffine(
            self._empty.picture, self._knock(pose)[:2], self.size, borderMode=cv2.BORDER_REFLECT
        )

    def _things(self, time: float) -> tuple[Things, Things]:
        """Those that lie on the table, and the others."""
        story = self.story
        lying: Things = {None: partial(self._card, None, story.pack)}
        lifted: Things = {}
        for card, path in story.cards:
            if path.times[0] <= time < path.times[-1]:
                pose, earlier = path.at(time), path.at(time - EXPOSURE)
                if pose == earlier and not pose.height:
                    lying[card, pose] = partial(self._card, card, pose)
                else:
                    lifted[card, pose, earlier] = partial(self._lifted_card, card, pose, earlier)
        for hands in (story.other_hands, story.hands):
            for hand in enumerate(path.at(time) for path in hands):
                lifted[hand] = partial(self._hand, *hand)
        return lying, lifted

    def _card(self, card: Card | None, pose: Pose) -> Patch | None:
        across, down = ((UNIT_SQUARE - 0.5) * (1, CARD_LENGTH)).T
        flat = (across + 1j * down * cos(pose.tilt)) * np.exp(1j * pose.angle)
        raised = np.outer(pose.height - down * sin(pose.tilt), self._rise)
        place = np.column_stack([flat.real, flat.imag]) + pose[:2] + raised
        to_picture = self._canvas.to_picture
        if area(place) < 0.15 or (place @ to_picture[2, :2] < -0.7 * to_picture[2, 2]).any():
            return None  # It is seen edge on, or is about to pass behind the camera.
        quad = project(to_picture, place)
        shown = (self._layer(card), quad) if is_convex(quad) else (self._layer(None), flipped(quad))
        return self._canvas.patch(*shown)

    def _lifted_card(self, card: Card, pose: Pose, earlier: Pose) -> Patch | None:
        if not (patch := self._card(card, pose)):
            return None
        left, top, colour, shows_through = patch
        colour = cv2.min(self._light.on(colour, left, top), 255 - shows_through)
        smear = np.ptp(project(self._canvas.to_picture, np.array([pose[:2], earlier[:2]])), axis=0)
        kernel = (smear + 1).astype(int).tolist()
        return Patch(left, top, cv2.blur(colour, kernel), cv2.blur(shows_through, kernel))

    def _hand(self, seat: int, pose: Pose) -> Patch | None:
        width, height = (side // HAND_SHRINK + 2 * HAND_MARGIN for side in self.size)
        small, inner = np.full((height, width, 3), 255, np.uint8), slice(HAND_MARGIN, -HAND_MARGIN)
        shrink = np.array([[1, 0, 0], [0, 1, 0], [0, 0, HAND_SHRINK]]) / HAND_SHRINK
        shrink[:2, 2] = HAND_MARGIN
        angle, looks = self.story.arm_angle(seat, pose), Rng(f"{self._seed} {seat}")
        mask = draw_hand(small, shrink @ self._canvas.to_picture, np.array(pose[:2]), angle, looks)
        small, mask = small[inner, inner], mask[inner, inner]
        x, y, width, height = cv2.boundingRect(255 - cv2.extractChannel(small, 1))
        if not width:
            return None
        small, mask = (plane[y : y + height, x : x + width] for plane in (small, mask))
        planes = cv2.copyTo(self._small_light.on(small, x, y), mask), cv2.copyTo(small, ~mask)
        grown = (cv2.resize(one, None, fx=HAND_SHRINK, fy=HAND_SHRINK) for one in planes)
        return Patch(x * HAND_SHRINK, y * HAND_SHRINK, *grown)

    def _film_table(self, left: int, top: int, right: int, bottom: int) -> Bounds:
        """Returns the bounds of the codec's blocks that it took."""
        left, top = left - left % BLOCK, top - top % BLOCK
        right, bottom = right + -right % BLOCK, bottom + -bottom % BLOCK
        window = np.s_[top:bottom, left:right]
        part = self._canvas.picture[window].copy()
        self._lying.paste(part, left, top)
        part, glare = self._light.on(part, left, top), self._glare[window]
        if glare.any():
            part = cv2.add(cv2.multiply(part, 255 - glare, scale=1 / 255), glare)
        part = cv2.GaussianBlur(part, (5, 5), self._softness)
        part = cv2.cvtColor(noisy(part, self._noise, self._rng, self.size), cv2.COLOR_RGB2BGR)
        _, jpeg = cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, self._quality])
        self._table[window] = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
        return left, top, right, bottom


class _Stack:
    """Things on top of one another. Each is drawn once, and kept for as long as it stays."""

    def __init__(self) -> None:
        self._patches: dict[Hashable, Patch | None] = {}

    def update(self, things: Things) -> list[Bounds]:
        """Returns where things have come or gone."""
        before = self._patches
        self._patches = {key: before[key] if key in before else things[key]() for key in things}
        changed = map((before | self._patches).get, before.keys() ^ things.keys())
        return sorted(patch.bounds for patch in changed if patch)

    def paste(self, part: Pixels, left: int, top: int) -> None:
        for patch in filter(None, self._patches.values()):
            patch.paste(part, left, top)


def _merged(boxes: list[Bounds]) -> list[Bounds]:
    """Joins boxes wherever one round both is no larger than the two."""
    merged: list[Bounds] = []
    for box in boxes:
        for other in list(merged):
            both = (*map(min, box[:2], other[:2]), *map(max, box[2:], other[2:]))
            if _size(both) <= _size(box) + _size(other):
                merged.remove(other)
                box = both[0], both[1], both[2], both[3]
        merged.append(box)
    return merged


def _size(box: tuple[int, ...]) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])
