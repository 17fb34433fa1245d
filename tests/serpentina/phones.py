"""Devices that use the screens directly, and read their HTML as the page's script does."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from scoring import parse_card
from serpentina.screens import Exchange, HostContext, Message, Screens, Tap
from serpentina.screens.deal.scans import Scan, StoredCopy
from serpentina.screens.page.navigation import apply_route
from serpentina.screens.page.screen import draw
from serpentina.screens.taps.device import Device
from serpentina.storage import devices, listings, matches
from serpentina.storage.backup import archive
from serpentina.storage.backup.contents import Losses
from serpentina.storage.devices import ScreenVersion
from serpentina.words import Language
from tests.analyses import analysis_of
from tests.tables import EXAMPLE

OWN_ATTRIBUTES = ("card", "echo", "focus", "key", "place", "version")
NEVER_CLOSED = ("input", "br", "img")


@dataclass
class Offer:
    """Something on a screen that can be tapped or submitted."""

    fields: dict
    version: ScreenVersion
    label: str = ""


@dataclass
class Element:
    tag: str
    version: ScreenVersion
    offer: Offer | None
    is_inert: bool = False
    is_spoken: bool = False


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.offers, self.words, self.version = [], [], ScreenVersion()
        self.open = [Element("", ScreenVersion(), None)]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes, parent = dict(attributes), self.open[-1]
        assert not any(name.startswith("on") for name in attributes)
        data = {name[5:]: value for name, value in attributes.items() if name.startswith("data-")}
        version = (
            ScreenVersion(**json.loads(data["version"])) if "version" in data else parent.version
        )
        if attributes.get("class", "").startswith(("frame", "overlay open")):
            self.version = version
        element = Element(tag, version, parent.offer, parent.is_inert or "inert" in attributes)
        element.is_spoken = attributes.get("class") == "spoken"
        if "do" in data:
            element.offer = Offer(
                {k: v for k, v in data.items() if k not in OWN_ATTRIBUTES}, version
            )
            self.offers += [element.offer] * (not element.is_inert)
        if tag == "button" and element.offer:
            element.offer.label += attributes.get("aria-label", "")
        if tag == "input" and (attributes.get("type") != "radio" or "checked" in attributes):
            element.offer.fields[attributes["name"]] = attributes.get("value", "")
        self.open += [element] * (tag not in NEVER_CLOSED)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, text):
        self.words += text.split() * (not self.open[-1].is_spoken)
        if offer := self.open[-1].offer:
            offer.label += " ".join(text.split()) + " " * bool(text.strip())


@dataclass
class Phone:
    database: object
    device: str = field(default_factory=lambda: uuid4().hex)
    language: Language = Language.ENGLISH
    route: Tap | None = None
    timezone: object = None

    @property
    def html(self):
        context = HostContext(self.language, timezone=self.timezone)
        return draw(self.database, self.device, context, self.route).html

    @property
    def page(self):
        return Page(self.html)

    @property
    def text(self):
        return " ".join(self.page.words)

    def send(self, fields, version, id=None):
        tap = Tap(Message(id or uuid4().hex, version), fields)
        if fields["do"] == "go":
            self.route = tap
        else:
            self.store_route()
            Screens(self.database).tap(self.device, tap.message, fields)
        return self

    def store_route(self):
        if self.route:
            Screens(self.database).tap(self.device, self.route.message, self.route.fields)
        self.route = None

    def do(self, action, **arguments):
        """From the screen as it is now."""
        return self.send({"do": action, **arguments}, self.page.version)

    def wait(self):
        """Until the app has finished its search."""
        screens, poll = Screens(self.database), Exchange([], route=self.route)
        while screens.answer(self.device, poll, HostContext(self.language)).search:
            pass
        return self

    def hold(self, label, **typed):
        """Taps what has this label now. The tap arrives when the result is called."""
        offer = next((offer for offer in self.page.offers if label in offer.label), None)
        assert offer, f"no “{label}” in: {self.text}"
        id = uuid4().hex
        return lambda: self.send(offer.fields | typed, offer.version, id)

    def tap(self, *labels, **typed):
        for label in labels[:-1]:
            self.hold(label)()
        return self.hold(labels[-1], **typed)()

    def hold_photo(self, table=EXAMPLE, doubts=None, jpeg=b"a photo", id=None):
        """As if the camera had read `table`, with `doubts` naming a rival for some cells."""
        message = Message(id or uuid4().hex, self.page.version)
        self.store_route()
        scan = Scan(analysis_of(table, doubts or {}), StoredCopy(jpeg, (600, 280), 1))
        return lambda: Screens(self.database).receive(self.device, message, scan) or self

    def photograph(self, *arguments, **options):
        return self.hold_photo(*arguments, **options)()

    def restore(self, content, id=None):
        with TemporaryDirectory() as folder:
            (file := Path(folder, "upload")).write_bytes(content)
            Screens(self.database).restore(self.device, Message(id or uuid4().hex), file)
        return self

    def _looking(self, at):
        with self.database.read_transaction() as connection:
            device = Device(connection, self.device)
            if self.route:
                apply_route(device, self.route)
            return at(device)

    @property
    def state(self):
        return self._looking(lambda device: device.state)

    @property
    def draft(self):
        return self._looking(Device.draft_on_screen)

    @property
    def match(self):
        with self.database.read_transaction() as connection:
            return matches.load(connection, devices.load(connection, self.device).match)

    @property
    def points(self):
        return [deal.points for deal in self.match.deals]

    @property
    def cards(self):
        return [str(card) if card else None for card in self.draft.deal.cards]

    def start(self, first="Ana", second="Boris", opener="first"):
        return self.do("start_match", first=first, second=second, opener=opener)

    def join(self, other):
        return self.do("join", match=other.match.id)

    def record(self):
        return self.do("record")

    def enter(self, *points):
        for scored in points:
            self.do("record_points", points=str(scored), confirmed=str(scored))
        return self

    def undo_last(self):
        return self.tap("Score", "Undo the last", "Undo it")

    def insert(self, points, as_deal):
        self.tap("Score", "Insert a forgotten", "Next", points=str(points))
        return self.do("ask", dialog="insert", to=as_deal, points=points).tap("Insert a deal")

    def remove(self, number):
        return self.open_deal(number).tap("Remove this deal", f"Remove deal {number}")

    def open_bin(self):
        return self.do("go", page="bin")

    def open_deal(self, number):
        return self.do("open_deal", match=self.match.id, deal=self.match.deal(number).id)

    def choose(self, cell, card):
        return self.do("choose", cell=str(cell), **naming(card))


def naming(card):
    card = parse_card(card)
    return {"rank": str(card.rank.value), "suit": card.suit.value}


def stored_photos(database):
    with database.read_transaction() as connection:
        return sorted(row["jpeg"] for row in connection.execute("SELECT jpeg FROM photos"))


def all_matches(database):
    """Newest first."""
    with database.read_transaction() as connection:
        return [matches.load(connection, one.id) for one in listings.latest(connection, 1000)]


def backup_of(database, losses=None):
    return b"".join(archive.write(database, Losses() if losses is None else losses))


def sheets(database):
    return [[deal.points for deal in match.deals] for match in all_matches(database)]
