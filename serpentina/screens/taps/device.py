"""One phone or browser, for the length of a transaction."""

from sqlite3 import Connection
from typing import Literal

from scoring.errors import InputError
from serpentina.screens.errors import ScreenProblem
from serpentina.storage import clock, devices, matches
from serpentina.storage.deal import Deal
from serpentina.storage.devices import Facts, Notice, ScreenVersion
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match
from serpentina.storage.practice import Practice

NO_VERSION = ScreenVersion()


class Device:
    def __init__(
        self,
        connection: Connection,
        id: str,
        version: ScreenVersion = NO_VERSION,
        message: str = "",
    ) -> None:
        self.connection, self.id, self.version, self.message = connection, id, version, message
        self.state = devices.load(connection, id)
        self.catch_up()

    @property
    def target(self) -> Match:
        """The match that the tapped screen showed."""
        if match := matches.load(self.connection, self.version.match):
            return match
        raise InputError(ScreenProblem.NO_SUCH_MATCH)

    @property
    def draft(self) -> Draft:
        if draft := self.state.draft:
            return draft
        raise InputError(ScreenProblem.BOARD_CHANGED)

    @property
    def game(self) -> Practice:
        if game := self.state.game:
            return game
        raise InputError(ScreenProblem.BOARD_CHANGED)

    def load(self, match_id: str | None, even_deleted: bool = False) -> Match | None:
        """A damaged one must not keep the device from all the others."""
        try:
            match = matches.load(self.connection, match_id)
        except InputError as error:
            self.complain(error)
            return None
        return None if match and match.deleted and not even_deleted else match

    def match_on_screen(self) -> Match | None:
        state = self.state
        if state.page == "deal" and state.opened:
            return self.load(state.opened.match)
        if state.game:
            return None
        viewed = state.viewed if state.page in ("sheet", "review") else None
        return self.load(viewed) or self.load(state.match)

    def save(self, match: Match, news: str | None = None, **facts: int | str) -> Match:
        saved = matches.save(self.connection, match, self.id)
        lines = [(f"news.{news}", facts)] if news else []
        if saved.surplus and not saved.deleted:
            lines.append(("news.surplus", {"count": saved.surplus}))
        self.state.notice = Notice(lines, about=(saved.id, saved.revision)) if lines else None
        return saved

    def tell(self, news: str, **facts: int | str) -> None:
        self.state.notice = Notice([(f"news.{news}", facts)])

    def complain(self, error: InputError, tone: Literal["error", "photo_error"] = "error") -> None:
        facts: Facts = {
            name: fact if isinstance(fact, int) else str(fact) for name, fact in error.facts.items()
        }
        self.state.notice = Notice([(f"error.{error.code}", facts)], tone)

    def begin(self, deal: Deal) -> Draft:
        """Opens a deal in the place that the screen offered, however long ago that was."""
        state, version = self.state, self.version
        if state.new and state.new.id == version.draft:
            draft = state.new.succeeded_by(deal)
        else:
            draft = Draft(deal.scored(), version.match, version.next_number)
        return self.put_on_table(draft, keeping_former=bool(not draft.earlier))

    def put_on_table(self, draft: Draft, keeping_former: bool = True) -> Draft:
        if keeping_former:
            self.set_aside(self.state.new)
        self.state.new, self.state.match = draft, draft.match or self.state.match
        self.state.page, self.state.dialog = "play", None
        self.catch_up()
        return draft

    def set_aside(self, draft: Draft | None) -> None:
        if draft and (any(draft.deal.cards) or draft.deal.agreed or draft.deal.photo):
            draft.select(None)
            self.state.set_aside, self.state.set_aside_at = draft, clock.now()

    def join(self, match: Match) -> None:
        """An open deal comes along, unless it belongs to another match that is under way."""
        state = self.state
        if (draft := state.new) and draft.match != match.id:
            if (own := self.load(draft.match)) and not own.is_over:
                self.set_aside(draft)
                state.new = None
                self.tell("set_aside")
            else:
                draft.place_in(match)
        state.match, state.viewed, state.page, state.dialog = match.id, None, "play", None

    def catch_up(self) -> None:
        """Brings the open deals in line with the matches, which any phone may have changed."""
        state = self.state
        if state.new:
            self._follow_new(state.new)
        if state.opened:
            self._follow_opened(state.opened)
        if state.page == "deal" and not state.opened:
            state.page = "sheet"

    def _follow_new(self, draft: Draft) -> None:
        if not (match := self.load(draft.match)):
            return
        draft.number = min(draft.number, match.next_number)
        if draft.belongs_in(match):
            draft.deal = draft.deal.scored(match.runs)
        if draft.number < match.next_number and match.deal(draft.number).says_the_same_as(
            draft.deal
        ):
            self.state.new = None
            if draft.number == len(match.deals):
                self.tell("already_recorded", number=draft.number)

    def _follow_opened(self, draft: Draft) -> None:
        match = self.load(draft.match)
        number = match and draft.recorded and match.number_of(draft.recorded)
        if not match or not number:
            self.state.opened = None
            return
        stored = match.deal(number)
        draft.deal = draft.deal.scored(match.runs) if draft.is_changed else stored
        draft.number, draft.recorded = number, stored

    def note_what_was_seen(self) -> None:
        """Changes since the tapped screen are still news. Those before it have been shown."""
        match = self.match_on_screen()
        if match and match.id != self.version.match:
            self.state.told_up_to = match.id, match.revision
        else:
            self.state.told_up_to = (
                (self.version.match, self.version.revision) if self.version.match else None
            )
