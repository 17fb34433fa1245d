"""Four phones at two tables, against a plain model of the two score sheets.

The model: a tap says what its screen showed, and what the player meant to make of that. It takes
effect if the sheet has not changed since, and otherwise not at all.
"""

import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from scoring import Table
from scoring.cards import DECK
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone, all_matches

TABLES = [("Ana", "Boris"), ("Cveta", "Dado")]
MOST_DEALS = 7  # Short of the end of a match.
seats, picks = st.integers(0, 3), st.integers(0, 99)


@dataclass
class Tap:
    seat: int
    deliver: object
    seen_version: int
    meant: list  # The sheet as the player meant to leave it.
    photo: str | None = None  # Which must still be the one on that phone.
    is_delivered: bool = False


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.database = Database(Path(mkdtemp(), "evening.sqlite"))
        self.phones = [Phone(self.database) for _ in range(4)]
        for table, names in enumerate(TABLES):
            self.phones[2 * table + 1].join(self.phones[2 * table].start(*names))
        self.sheets, self.versions = [[], []], [0, 0]
        self.photos, self.in_flight, self.numbers = {}, [], count(100)

    def teardown(self):
        shutil.rmtree(self.database.path.parent)

    def hold(self, seat, deliver, meant, delayed, photo=None):
        self.in_flight.append(Tap(seat, deliver, self.versions[seat // 2], meant, photo))
        if not delayed:
            self.arrive(self.in_flight[-1])

    def arrive(self, tap):
        table = tap.seat // 2
        tap.deliver()
        holds = tap.seen_version == self.versions[table] and not tap.is_delivered
        if holds and tap.photo in (None, self.photos.get(tap.seat)):
            self.sheets[table] = tap.meant
            self.versions[table] += 1
        tap.is_delivered = True

    def mending(self, seat, **fields):
        phone = self.phones[seat].do("go", page="sheet")
        version, id = phone.page.version, f"tap {next(self.numbers)}"
        return lambda: phone.send(fields, version, id)

    @rule(seat=seats, delayed=st.booleans())
    def enter_points(self, seat, delayed):
        if len(sheet := self.sheets[seat // 2]) < MOST_DEALS:
            points = next(self.numbers)
            tap = self.mending(seat, do="record_points", points=str(points))
            self.hold(seat, tap, [*sheet, points], delayed)

    @rule(seat=seats, delayed=st.booleans())
    def photograph_and_record(self, seat, delayed):
        table = str(Table(tuple(Random(next(self.numbers)).sample(DECK, 12))))
        phone = self.phones[seat].do("go", page="play").photograph(table)
        self.photos[seat], sheet = table, self.sheets[seat // 2]
        if len(sheet) < MOST_DEALS:
            label = (
                f"This is deal {len(sheet) + 1}" if "already recorded" in phone.text else "Record"
            )
            tap = phone.hold(label)
            self.hold(
                seat, lambda: phone.do("go", page="play") and tap(), [*sheet, table], delayed, table
            )

    @rule(seat=seats, one=picks, other=picks, delayed=st.booleans(), moving=st.booleans())
    def mend(self, seat, one, other, delayed, moving):
        if sheet := list(self.sheets[seat // 2]):
            number, to = one % len(sheet), other % len(sheet)
            taken = sheet.pop(number)
            sheet[to:to] = [taken] * moving
            how = "move" if moving else "remove"
            if sheet != self.sheets[seat // 2]:
                tap = self.mending(seat, do="mend", how=how, number=number + 1, to=to + 1)
                self.hold(seat, tap, sheet, delayed)

    @precondition(lambda self: self.in_flight)
    @rule(pick=picks)
    def deliver_any_tap_once_more(self, pick):
        self.arrive(self.in_flight[-1 - pick % len(self.in_flight)])

    @rule()
    def restart(self):
        self.database = Database(self.database.path)
        for phone in self.phones:
            phone.database = self.database

    @invariant()
    def no_deal_is_lost_doubled_or_misfiled(self):
        stored = {
            match.names: [str(deal.table) if deal.table else deal.points for deal in match.deals]
            for match in all_matches(self.database)
        }
        assert stored == dict(zip(TABLES, self.sheets, strict=True))


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=30)
