"""A phone's live camera, with made-up cards in place of a watcher's."""

from dataclasses import replace
from uuid import uuid4

import numpy as np

from scoring import parse_card
from scoring.table import Cell
from serpentina.screens import HostContext, Screens
from serpentina.screens.deal.scans import StoredCopy
from serpentina.screens.live.camera import Camera, Frame
from tests.analyses import analysis_of
from tests.serpentina.phones import Page
from vision.networks import finished
from vision.opencv_picture import OpenCvPicture
from vision.watching import Scene, WatchedDeal

PICTURE = OpenCvPicture(np.zeros((280, 600, 3), np.uint8))
TOP, BOTTOM = Cell(0, 0), Cell(1, 0)


class ScriptedWatcher:
    gap = 0.2

    def __init__(self):
        self.scene, self.next_scene, self.decided = Scene(), Scene(), None

    async def see(self, *_):
        self.scene, decided, self.decided = self.next_scene, self.decided, None
        return decided


async def copy(_):
    return StoredCopy(uuid4().bytes, PICTURE.size, 1)


class Lens:
    def __init__(self, phone, is_propped=True):
        self.phone, self.watcher, self.number = phone, ScriptedWatcher(), 0
        self.camera = Camera(None, copy, is_propped)
        self.camera.watcher = self.watcher
        self.frame = Frame(uuid4().hex, 0, is_propped, phone.page.version)

    def shows(self, scene=None, seconds=0.2):
        """One more frame."""
        self.watcher.next_scene = scene or self.watcher.scene
        self.frame = replace(self.frame, time=self.frame.time + seconds)
        if self.frame.is_propped:
            self.frame = replace(self.frame, version=self.phone.page.version)
        finished(self.camera.see(PICTURE, self.frame.time))
        screens = Screens(self.phone.database)
        self.sight = screens.follow(self.phone.device, self.camera, self.frame, HostContext())
        return self

    def sees_plays(self, cards):
        return self.shows(Scene(plays=tuple(map(parse_card, cards.split()))))

    def sees_deal(self, table, start=None, doubts=None):
        """A new table, as it is decided."""
        self.number += 1
        self.watcher.decided = self._deal(table, start, doubts)
        return self.sees_again(table, start, doubts)

    def sees_again(self, table, start=None, doubts=None):
        deal = self._deal(table, start, doubts)
        return self.shows(Scene(deal.reading.cells, deal=deal))

    def _deal(self, table, start, doubts):
        reading = analysis_of(table, doubts or {}).reading()
        unsure = reading.unsure
        return WatchedDeal(self.number, 0, reading.table, reading, start, None, unsure, PICTURE)

    @property
    def page(self):
        return Page(self.sight["html"])

    @property
    def text(self):
        return " ".join(self.page.words)

    @property
    def board(self):
        return [offer.label.split()[0] for offer in self.page.offers]

    def tap(self, name):
        (offer,) = (offer for offer in self.page.offers if name in offer.label)
        return self.phone.send(offer.fields, offer.version)
