"""Phones at two tables and at a copy of one, against a plain model of the score sheets.

The model: a tap says what its screen showed, and what the player meant to make of that. It takes
effect if the sheet has not changed since, and otherwise not at all. The clock plays no part.
"""

import shutil
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from scoring import Table
from scoring.cards import DECK
from serpentina.storage import bin, clock, drafts
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone, backup_of

MOST_DEALS = 6  # Short of the end of a match.
seats, picks, flags = st.integers(0, 5), st.integers(0, 99), st.booleans()


@dataclass
class Model:
    """One copy of a match. A deal is its table as text, or its points."""

    phones: list
    watcher: Phone  # It never taps.
    sheet: list = field(default_factory=list)
    open_deal: object = None
    edits: frozenset = frozenset()  # All that this copy knows of.
    entered: set = field(default_factory=set)  # None of these may ever be lost.
    version: int = 0


@dataclass
class Tap:
    model: Model
    deliver: object
    seen_version: int
    meant: list  # The sheet as the player meant to leave it.
    recorded: object  # The open deal that it records, which must still be the open one.
    is_undo: bool
    is_delivered: bool = False


def written(deal):
    return str(deal.table) if deal.table else deal.points


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.now = Path(mkdtemp()), clock.now()
        self.clock = patch.object(clock, "now", lambda: self.now)
        self.clock.start()
        home, away = (Database(self.folder / name) for name in ("home", "away"))
        starters = [Phone(home).start(), Phone(home).start("Cveta", "Dado")]
        starters.append(Phone(away).restore(backup_of(home)).join(starters[0]))
        self.models = [
            Model([one, Phone(one.database).join(one)], Phone(one.database).join(one))
            for one in starters
        ]
        self.in_flight, self.numbers = [], count(100)

    def teardown(self):
        self.clock.stop()
        shutil.rmtree(self.folder)

    def at(self, seat):
        model = self.models[seat // 2]
        return model, model.phones[seat % 2]

    def hold(self, seat, fields, meant, delayed, recorded=None):
        model, phone = self.at(seat)
        page, id = "play" if recorded else "sheet", f"tap {next(self.numbers)}"
        version = phone.do("go", page=page).page.version
        self.in_flight.append(
            Tap(
                model,
                lambda: phone.do("go", page=page).send(fields, version, id),
                model.version,
                meant,
                recorded,
                fields.get("how") == "undo",
            )
        )
        if not delayed:
            self.arrive(self.in_flight[-1])

    def arrive(self, tap):
        model = tap.model
        tap.deliver()
        holds = tap.seen_version == model.version and tap.recorded in (None, model.open_deal)
        if holds and not tap.is_delivered:
            if tap.is_undo:
                model.open_deal = model.sheet[-1]
            elif tap.meant[:-1] == model.sheet and tap.meant:
                model.open_deal = None
            model.sheet, model.version = tap.meant, model.version + 1
            model.edits |= {next(self.numbers)}
            model.entered |= set(tap.meant)
        tap.is_delivered = True

    @rule(seat=seats, delayed=flags)
    def enter_points(self, seat, delayed):
        if len(sheet := self.at(seat)[0].sheet) < MOST_DEALS:
            points = next(self.numbers)
            fields = {"do": "record_points", "points": str(points), "confirmed": str(points)}
            self.hold(seat, fields, [*sheet, points], delayed)

    @rule(seat=seats)
    def photograph(self, seat):
        model, phone = self.at(seat)
        if model.open_deal is None:
            model.open_deal = str(Table(tuple(Random(next(self.numbers)).sample(DECK, 12))))
            model.entered.add(model.open_deal)
            phone.do("go", page="play").photograph(model.open_deal)

    @rule(seat=seats, delayed=flags)
    def record(self, seat, delayed):
        model = self.at(seat)[0]
        if (deal := model.open_deal) and len(model.sheet) < MOST_DEALS:
            self.hold(seat, {"do": "record"}, [*model.sheet, deal], delayed, deal)

    @rule(
        seat=seats,
        how=st.sampled_from(["undo", "remove", "move", "insert"]),
        one=picks,
        other=picks,
        delayed=flags,
    )
    def edit(self, seat, how, one, other, delayed):
        if sheet := list(before := self.at(seat)[0].sheet):
            number, to = (len(sheet) - 1 if how == "undo" else one % len(sheet)), other % len(sheet)
            taken = next(self.numbers) if how == "insert" else sheet.pop(number)
            sheet[to:to] = [taken] * (how in ("move", "insert"))
            fields = {"do": "edit_sheet", "how": how, "number": number + 1, "to": to + 1}
            if sheet != before and len(sheet) <= MOST_DEALS:
                self.hold(
                    seat, fields | {"points": taken} if how == "insert" else fields, sheet, delayed
                )

    @precondition(lambda self: self.in_flight)
    @rule(pick=picks)
    def deliver_any_tap_once_more(self, pick):
        self.arrive(self.in_flight[-1 - pick % len(self.in_flight)])

    @rule(outwards=flags, choice=st.sampled_from(["Keep this one", "Take the other"]))
    def restore(self, outwards, choice):
        source, model = self.models[::2] if outwards else self.models[::-2]
        phone = model.phones[0].restore(backup_of(source.watcher.database)).do("go", page="sheet")
        revision = phone.page.version.match_revision
        is_asked = "Keep both" in phone.text
        if source.edits <= model.edits or model.edits <= source.edits:
            assert not is_asked
            expected = model.sheet if source.edits <= model.edits else source.sheet
        elif is_asked:
            expected = model.sheet if choice == "Keep this one" else source.sheet
            phone.tap(choice)
            model.edits |= {next(self.numbers)}
        else:  # Merged without a question, so it has no deal that a player took off a sheet.
            expected = list(map(written, phone.match.deals))
            removed = {deal for one in (source, model) for deal in one.entered - {*one.sheet}}
            assert set(expected) <= {*source.sheet, *model.sheet}
            assert not {*source.sheet, *model.sheet} - {*expected} - removed
            assert len(set(expected)) == len(expected)
            model.edits |= {next(self.numbers)}
        if expected != model.sheet or revision != phone.page.version.match_revision:
            model.version += 1
        if not model.watcher.draft:  # The other copy had that deal, so it is no longer open.
            model.open_deal = None
        model.sheet, model.edits = expected, model.edits | source.edits
        model.entered |= set(source.sheet)

    @rule(days=st.sampled_from([-400, 8, 91, 400]))
    def let_the_clock_jump(self, days):
        self.now += timedelta(days=days)

    @rule()
    def restart(self):
        for model in self.models:
            for phone in (*model.phones, model.watcher):
                phone.database = Database(phone.database.path)

    @invariant()
    def no_deal_is_doubled_or_misfiled(self):
        for model in self.models:
            draft = model.watcher.draft
            assert list(map(written, model.watcher.match.deals)) == model.sheet
            assert (draft and written(draft.deal)) == model.open_deal

    @invariant()
    def no_deal_is_lost(self):
        for model in self.models:
            match = model.watcher.match
            with model.watcher.database.read_transaction() as connection:
                elsewhere = [*bin.items(connection, 9), *drafts.of_match(connection, match)]
            assert model.entered <= {*model.sheet, *(written(one.deal) for one in elsewhere)}


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=40)
