"""Devices that use the screens directly, and read their HTML as the page's script does."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from uuid import uuid4

from scoring import parse_card
from serpentina.screens import Exchange, HostContext, Message, Screens
from serpentina.screens.deal.scans import Scan
from serpentina.storage import devices, listings, matches
from serpentina.storage.devices import ScreenVersion
from serpentina.words import Language
from tests.analyses import analysis_of
from tests.tables import EXAMPLE

OWN_ATTRIBUTES = ("card", "echo", "focus", "key", "keys", "place", "version", "with")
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

    @property
    def html(self):
        return Screens(self.database).draw(self.device, HostContext(self.language)).html

    @property
    def page(self):
        return Page(self.html)

    @property
    def text(self):
        return " ".join(self.page.words)

    def send(self, fields, version, id=None):
        Screens(self.database).tap(self.device, Message(id or uuid4().hex, version), fields)
        return self

    def do(self, action, **arguments):
        """From the screen as it is now."""
        return self.send({"do": action, **arguments}, self.page.version)

    def wait(self):
        """Until the app has done its thinking."""
        screens = Screens(self.database)
        while screens.answer(self.device, Exchange([]), HostContext(self.language)).question:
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
        scan = Scan(analysis_of(table, doubts or {}), jpeg, (600, 280), 1)
        return lambda: Screens(self.database).receive(self.device, message, scan) or self

    def photograph(self, *arguments, **options):
        return self.hold_photo(*arguments, **options)()

    @property
    def state(self):
        with self.database.reading() as connection:
            return devices.load(connection, self.device)

    @property
    def match(self):
        with self.database.reading() as connection:
            return matches.load(connection, devices.load(connection, self.device).match)

    @property
    def points(self):
        return [deal.points for deal in self.match.deals]

    @property
    def cards(self):
        return [str(card) if card else None for card in self.state.draft.deal.cards]

    def start(self, first="Ana", second="Boris", opener="first", runs="sheet"):
        return self.do("start_match", first=first, second=second, opener=opener, runs=runs)

    def join(self, other):
        return self.send({"do": "join"}, ScreenVersion(other.match.id))

    def record(self):
        return self.do("record")

    def enter(self, *points):
        for scored in points:
            self.do("record_points", points=str(scored))
        return self

    def open_deal(self, number):
        return self.do("open_deal", deal=self.match.deal(number).id)

    def choose(self, cell, card):
        return self.do("choose", cell=str(cell), **naming(card))


def naming(card):
    card = parse_card(card)
    return {"rank": str(card.rank.value), "suit": card.suit.value}


def stored_photos(database):
    with database.reading() as connection:
        return sorted(row["jpeg"] for row in connection.execute("SELECT jpeg FROM photos"))


def all_matches(database):
    """Newest first."""
    with database.reading() as connection:
        return [matches.load(connection, one.id) for one in listings.latest(connection, 1000)]


def sheets(database):
    return [[deal.points for deal in match.deals] for match in all_matches(database)]
