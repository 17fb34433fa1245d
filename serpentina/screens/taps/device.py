"""One phone or browser, for the length of a transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from scoring import Runs
from scoring.errors import InputError
from serpentina.screens.errors import ScreenProblem
from serpentina.storage import devices, drafts, listings, matches
from serpentina.storage.devices import (
    Button,
    Dialog,
    DialogKind,
    Facts,
    Notice,
    ScreenVersion,
    Tone,
)
from serpentina.storage.draft import Draft
from serpentina.storage.editor import Editor
from serpentina.storage.match import Match
from serpentina.storage.practice import Practice

NO_VERSION = ScreenVersion()


class Device:
    """`message` is the id of the tap being carried out, and `version` that of its screen."""

    def __init__(
        self,
        connection: Connection,
        id: str,
        version: ScreenVersion = NO_VERSION,
        message: str = "",
    ) -> None:
        self.connection, self.id, self.version, self.message = connection, id, version, message
        self.state = devices.load(connection, id)
        self.former_notice = self.state.notice
        if message:
            self.state.notice = None
        if self.state.page == "deal" and not self.draft_on_screen():
            self.state.page = "sheet"

    @property
    def target(self) -> Match:
        """The match that the tapped screen showed."""
        return self.require(self.version.match)

    @property
    def draft(self) -> Draft:
        if draft := self.draft_on_screen():
            return draft
        raise InputError(ScreenProblem.BOARD_CHANGED)

    @property
    def game(self) -> Practice:
        if game := self.state.game:
            return game
        raise InputError(ScreenProblem.BOARD_CHANGED)

    @property
    def house_rule(self) -> Runs:
        """Until it is chosen on this phone, it is the rule of the latest match."""
        latest = (one.runs for one in listings.latest(self.connection, 1))
        return self.state.runs or next(latest, Runs.SHEET)

    def require(self, match_id: str | None) -> Match:
        if (match := matches.load(self.connection, match_id)) and not match.deleted:
            return match
        raise InputError(ScreenProblem.NO_SUCH_MATCH)

    def load(self, match_id: str | None) -> Match | None:
        """A damaged match must not keep the device from all the others."""
        try:
            match = matches.load(self.connection, match_id)
        except InputError as error:
            self.show_error(error)
            return None
        return None if match and match.deleted else match

    def match_on_screen(self) -> Match | None:
        state = self.state
        viewed = state.viewed if state.page in ("sheet", "deal", "review", "first_cards") else None
        return None if state.game else self.load(viewed) or self.load(state.match)

    def draft_on_screen(self) -> Draft | None:
        state, connection = self.state, self.connection
        if state.page == "deal" and (match := self.load(state.viewed)):
            if not (deal := match.find(state.deal)):
                return None
            unchanged = Draft(deal, match.id, id=f"{match.id}/{deal.id}", is_correction=True)
            return drafts.in_place_of(connection, match, deal.id) or unchanged
        if state.page != "play":
            return None
        if (own := drafts.of_device(connection, self.id)) or not (match := self.load(state.match)):
            return own
        shared = drafts.open_deal(connection, match)
        # Another phone's empty board must not take the camera button away from this one.
        is_shown = shared and (not shared.deal.is_blank or state.editor.draft == shared.id)
        return shared if is_shown else None

    def editor_of(self, draft: Draft) -> Editor:
        if self.state.editor.draft != draft.id:
            self.state.editor = Editor(draft.id)
        return self.state.editor

    @contextmanager
    def editing(self) -> Iterator[tuple[Editor, Draft]]:
        """The draft on screen. What is done to it is stored, for all phones at its match."""
        draft = self.draft
        yield self.editor_of(draft), draft
        match = self.load(draft.match)
        if match and draft.is_correction and draft.deal == match.find(draft.deal.id):
            drafts.erase(self.connection, draft.id)
        else:
            drafts.save(self.connection, draft)

    def next_deal_id(self, match: Match) -> str:
        if waiting := drafts.open_deal(self.connection, match):
            return waiting.deal.id
        history = matches.history(self.connection, match.id)
        return history.next_deal_id if history else ""

    def save(self, match: Match, news: str | None = None, **facts: int | str) -> Match:
        matches.save(self.connection, match)
        lines = [(f"news.{news}", facts)] if news else []
        if match.surplus and not match.deleted:
            lines.append(("news.surplus", {"count": match.surplus}))
        about = match.id, matches.revision(self.connection, match.id)
        self.state.notice = Notice(lines, about=about) if lines else None
        return match

    def ask(self, kind: DialogKind, **details: Any) -> None:
        """A dialog that follows another keeps its id, so that taps made ahead still count."""
        open_id = self.state.dialog.version.dialog if self.state.dialog else None
        version = replace(self.version, dialog=open_id or self.message)
        self.state.dialog = Dialog(kind, version, **details)

    def tell(self, news: str, **facts: int | str) -> None:
        self.state.notice = Notice([(f"news.{news}", facts)])

    def offer(self, label: str, /, **data: int | str) -> None:
        """Adds a button to the notice."""
        if self.state.notice:
            self.state.notice.buttons.append(Button.of(label, **data))

    def say(self, sentence: str, **facts: int | str) -> None:
        """Adds to what is said aloud with the notice."""
        if self.state.notice:
            self.state.notice.spoken.append((f"spoken.{sentence}", facts))

    def show_error(self, error: InputError, tone: Tone = "error") -> None:
        facts: Facts = {
            name: fact if isinstance(fact, int) else str(fact) for name, fact in error.facts.items()
        }
        self.state.notice = Notice([(f"error.{error.code}", facts)], tone)

    def note_what_was_seen(self, has_saved: bool = False) -> None:
        """Stores the revision that this device has seen. Later changes are shown as notices."""
        match, version = self.match_on_screen(), self.version
        if has_saved or (match and match.id != version.match):
            now = (match.id, matches.revision(self.connection, match.id)) if match else None
            self.state.told_up_to = now
        else:
            self.state.told_up_to = (
                (version.match, version.match_revision) if version.match else None
            )
