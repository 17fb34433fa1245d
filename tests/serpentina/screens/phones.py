"""Devices that use the app's actions and screens directly, without a browser."""

import html
import re
from uuid import uuid4

from scoring import parse_card, parse_table
from serpentina.screens import actions
from serpentina.screens.views.screen import screen_for
from serpentina.storage import desks, matches, photos
from serpentina.storage.records import Deal, Sight, Sighting
from serpentina.words import Language
from tests.tables import EXAMPLE


class Phone:
    def __init__(self, site, device=None, language=Language.ENGLISH):
        self.site, self.device, self.language = site, device or uuid4().hex, language

    def do(self, action, id=None, **arguments):
        message = {"do": action, "id": id or uuid4().hex, **arguments}
        actions.handle(self.site.database(), self.device, message)
        return self

    @property
    def html(self):
        return screen_for(self.site, self.device, self.language, "http://127.0.0.1").html

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def desk(self):
        with self.site.database().reading() as connection:
            return desks.load(connection, self.device)

    @property
    def match(self):
        with self.site.database().reading() as connection:
            return matches.current(connection)

    @property
    def points(self):
        return [deal.points for deal in self.match.deals]

    @property
    def cards(self):
        return [str(card) if card else None for card in self.desk.draft.deal.cards]

    def start(self, first="Ana", second="Boris", opener="first", runs="sheet"):
        return self.do("start_match", first=first, second=second, opener=opener, runs=runs)

    def record(self, **options):
        return self.do(
            "record", **{"match": self.match.id, "number": self.desk.new.number} | options
        )

    def enter(self, *points):
        for scored in points:
            number = len(self.match.deals) + 1
            self.do("record_points", match=self.match.id, number=number, points=str(scored))
        return self

    def choose(self, cell, card):
        card = parse_card(card)
        return self.do("choose", cell=str(cell), rank=str(card.rank.value), suit=card.suit.value)

    def photograph(self, table=EXAMPLE, doubts=None, jpeg=b"a photo"):
        """As if the camera had read `table`, with `doubts` naming a rival for some cells."""
        cards = parse_table(table).cards

        def sight(cell):
            x, y = cell % 6 * 100, cell // 6 * 140
            corners = ((x, y), (x + 90, y), (x + 90, y + 130), (x, y + 130))
            if cell not in (doubts or {}):
                return Sight(corners, (cards[cell],))
            rival = parse_card(doubts[cell])
            return Sight(
                corners, (cards[cell], rival), True, tuple({rival.rank} - {cards[cell].rank})
            )

        def begin(visit):
            photo = photos.keep(visit.connection, jpeg)
            visit.begin(
                Deal(cards, sighting=Sighting(photo, (600, 280), tuple(map(sight, range(12)))))
            )

        actions.perform(self.site.database(), self.device, uuid4().hex, begin)
        return self


def stored_photos(site):
    with site.database().reading() as connection:
        return sorted(row["jpeg"] for row in connection.execute("SELECT jpeg FROM photos"))
