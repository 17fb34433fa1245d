"""Chooses and fills the screen that a device should show."""

from datetime import tzinfo
from hashlib import sha256
from typing import Any, NamedTuple

from scoring.errors import Problem
from serpentina.screens.deal import choices, rescue
from serpentina.screens.deal.view import DealView
from serpentina.screens.errors import as_input_error
from serpentina.screens.history import bin
from serpentina.screens.history import view as history
from serpentina.screens.match import sheet
from serpentina.screens.match.conflicts import conflict_in
from serpentina.screens.page.dialogs import dialog_facts
from serpentina.screens.page.navigation import apply_route, can_go_back
from serpentina.screens.page.notices import is_backup_due, notices_for
from serpentina.screens.page.qr import qr_code
from serpentina.screens.page.templates import rendered
from serpentina.screens.practice import puzzles, rules
from serpentina.screens.practice.opponent import SearchRequest, pending_search
from serpentina.screens.practice.page import game_page
from serpentina.screens.review import deals as reviews
from serpentina.screens.review.deals import Reviewed
from serpentina.screens.review.judge import Judge
from serpentina.screens.review.view import DealReview, match_page
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.messages import Tap
from serpentina.storage import listings, matches, players
from serpentina.storage.database import Database
from serpentina.storage.devices import ScreenVersion
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match
from serpentina.storage.periods import Calendar
from serpentina.words import Language, Words

MATCHES_OFFERED = 4


class HostContext(NamedTuple):
    """What only the host knows."""

    language: Language = Language.ENGLISH  # The browser's.
    links: tuple[str, ...] = ()  # By which another phone gets in, the likeliest first.
    lan_command: str = ""  # To run, if there are none.
    overrides: str = ""  # For `Words`.
    licences: str = ""  # The address of a page that has them.
    reminds_of_backups: bool = False
    timezone: tzinfo | None = None  # The phone's. Without it, this machine's is used.


class Screen(NamedTuple):
    html: str
    language: Language
    can_go_back: bool = False
    is_at_rest: bool = True  # No deal is open, and nothing is being typed.
    problem: Problem | None = None  # If that is all that it shows.
    search: SearchRequest | Reviewed | None = None  # A move, a hint or a judgement that it awaits.

    def for_page(self, shown: str = "") -> dict[str, Any]:
        digest = sha256(self.html.encode()).hexdigest()[:16]
        return {
            "html": None if digest == shown else self.html,
            "digest": digest,
            "language": self.language,
            "canGoBack": self.can_go_back,
            "isAtRest": self.is_at_rest,
            "problem": self.problem,
            "isSearching": bool(self.search),
        }


def draw(
    database: Database, device_id: str, context: HostContext, route: Tap | None = None
) -> Screen:
    words = Words(context.language, context.overrides)
    try:
        with database.read_transaction() as connection:
            device = Device(connection, device_id)
            words = Words(Language(device.state.language or words.language), words.overrides)
            if route:
                apply_route(device, route)
            return _screen(device, context, words)
    except Exception as error:
        failure = as_input_error(error, "The screen failed.")
        html = rendered("failure", words, reason=words.error(failure), problem=failure.code)
        return Screen(html, words.language, problem=failure.code)


def _screen(device: Device, context: HostContext, words: Words) -> Screen:
    state, match, draft = device.state, device.match_on_screen(), device.draft_on_screen()
    judge = Judge(device.connection)
    page, facts = _page(device, match, draft, context, words, judge)
    version = ScreenVersion(
        match=match.id if match else None,
        match_revision=matches.revision(device.connection, match.id) if match else "",
        deal=draft.deal.id if draft else device.next_deal_id(match) if match else "",
        draft=draft.id if draft else None,
        draft_fingerprint=draft.fingerprint if draft else None,
        player=facts["record"].name if page == "player" else None,
        game=state.game.fingerprint if state.game else None,
    )
    html = rendered(
        page,
        words,
        context.timezone,
        state=state,
        match=match,
        draft=draft,
        version=version,
        notices=notices_for(device, match),
        dialog=state.dialog and dialog_facts(device, state.dialog, words),
        **{"game": None, **facts},
    )
    is_at_rest = not (draft or state.dialog or (state.game and not state.game.is_over))
    search = pending_search(state) or next(iter(judge.awaited), None)
    return Screen(html, words.language, can_go_back(device, draft), is_at_rest, search=search)


def _page(
    device: Device,
    match: Match | None,
    draft: Draft | None,
    context: HostContext,
    words: Words,
    judge: Judge,
) -> tuple[str, dict[str, Any]]:
    state, connection = device.state, device.connection
    reviewed = reviews.on_screen(device, match, draft)
    if state.game:
        return game_page(device, reviewed, judge, words)
    if draft:
        view = DealView(device, draft, match)
        if draft.deal.is_refused and view.photo:
            layouts = {rescue.written(deal): deal for deal in rescue.layouts(draft)}
            return "rescue", {"view": view, "layouts": layouts, "cause": rescue.cause(draft)}
        facts: dict[str, Any] = {"view": view, "next_buttons": choices.next_buttons(view)}
        if view.editor.reviewing and view.table:
            review = DealReview(reviewed[0], judge, view.unsure) if reviewed else None
            return "review", facts | {"review": review}
        others = choices.other_buttons(view, len(match.deals) if match else 0)
        return "deal", facts | {"other_buttons": others}
    if state.page == "player" and (name := players.known_as(connection, state.player or "")):
        return history.player_page(device, name, Calendar(context.timezone), judge)
    match state.page:
        case "sheet" if match:
            return "sheet", sheet.sheet_facts(device, match)
        case "review" | "first_cards" if match:
            return match_page(match, reviewed, judge, state.page == "first_cards")
        case "puzzles":
            return "puzzles", puzzles.page_facts(device, Calendar(context.timezone), judge)
        case "matches" | "player":
            return "matches", history.overview_facts(device, Calendar(context.timezone))
        case "bin":
            return "bin", bin.bin_facts(device)
        case "rules":
            return "rules", rules.rules_facts() | puzzles.daily(state, Calendar(context.timezone))
        case "settings":
            return "settings", {
                "context": context,
                "runs": device.house_rule,
                **rules.rules_facts(),
            }
        case "phone":
            codes = [qr_code(link) for link in context.links]
            return "phone", {"context": context, "codes": codes}
    is_live = bool(match and not match.is_over)
    reminds = not is_live and context.reminds_of_backups and is_backup_due(device)
    facts = {"reminds": reminds}
    if not match:
        return "start", facts | {"offered": listings.under_way(connection, MATCHES_OFFERED)}
    if match.is_over:
        judge.begin(reviews.of_match(match))
    conflict = conflict_in(connection, match)
    return "play", facts | {
        "pending_drafts": sheet.pending_drafts(device, match),
        "conflict": conflict,
    }
