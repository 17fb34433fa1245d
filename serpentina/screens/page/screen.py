"""Chooses and fills the screen that a device should show."""

from dataclasses import replace
from datetime import tzinfo
from hashlib import sha256
from typing import Any, NamedTuple

from scoring.errors import Problem
from serpentina.screens.deal import rescue
from serpentina.screens.deal.view import DealView
from serpentina.screens.errors import in_words
from serpentina.screens.history import view as matches
from serpentina.screens.match import sheet
from serpentina.screens.page.dialogs import dialog_facts
from serpentina.screens.page.navigation import can_go_back
from serpentina.screens.page.notices import is_backup_due, notices_for
from serpentina.screens.page.qr import qr_code
from serpentina.screens.page.templates import rendered, version_of
from serpentina.screens.practice import rules
from serpentina.screens.practice.opponent import SearchRequest, pending_search
from serpentina.screens.practice.view import GameView
from serpentina.screens.review import deals as reviews
from serpentina.screens.review.view import DealReview, MatchReview
from serpentina.screens.taps.device import Device
from serpentina.storage import devices, listings, players
from serpentina.storage.database import Database
from serpentina.storage.match import Match
from serpentina.words import Language, Words

MATCHES_OFFERED = 6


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
    question: SearchRequest | None = None  # That it waits for the app to think about.

    def for_page(self, shown: str = "") -> dict[str, Any]:
        digest = sha256(self.html.encode()).hexdigest()[:16]
        return {
            "html": None if digest == shown else self.html,
            "digest": digest,
            "language": self.language,
            "canGoBack": self.can_go_back,
            "isAtRest": self.is_at_rest,
            "problem": self.problem,
            "isThinking": bool(self.question),
        }


def draw(database: Database, device_id: str, context: HostContext) -> Screen:
    words = Words(context.language, context.overrides)
    try:
        with database.reading() as connection:
            device = Device(connection, device_id)
            state = device.state
            words = Words(Language(state.language or words.language), words.overrides)
            html = _html(device, context, words)
            screen = Screen(html, words.language, can_go_back(state), state.is_at_rest)
            return screen._replace(question=pending_search(state))
    except Exception as error:
        failure = in_words(error, "The screen failed.")
        html = rendered("failure", words, reason=words.error(failure))
        return Screen(html, words.language, problem=failure.code)


def _html(device: Device, context: HostContext, words: Words) -> str:
    state, match = device.state, device.match_on_screen()
    page, facts = _page(device, match, context, words)
    version = version_of(match)
    if draft := state.draft:
        version = replace(version, draft=draft.id, board=draft.fingerprint)
    if state.game:
        version = replace(version, game=state.game.fingerprint)
    if page == "player":
        version = replace(version, player=facts["record"].name)
    return rendered(
        page,
        words,
        context.timezone,
        state=state,
        match=match,
        version=version,
        notices=notices_for(device, match),
        dialog=state.dialog and dialog_facts(device, state.dialog, words),
        **{"game": None, **facts},
    )


def _page(
    device: Device, match: Match | None, context: HostContext, words: Words
) -> tuple[str, dict[str, Any]]:
    state, connection = device.state, device.connection
    reviewed = reviews.on_screen(state, match)
    if state.game:
        game = GameView(state.game, state.page == "lesson", words)
        if state.game.reviewing == "match":
            return "match_review", {"game": game, "review": MatchReview(reviewed, game.names)}
        if state.game.reviewing:
            return "game_review", {"game": game, "review": DealReview(reviewed[0])}
        return "game", {"game": game}
    if draft := state.draft:
        view = DealView(connection, draft, match if match and match.id == draft.match else None)
        if rescue.is_refused(draft):
            layouts = {rescue.written(deal): deal for deal in rescue.layouts(draft)}
            return "rescue", {"view": view, "layouts": layouts, "cause": rescue.cause(draft)}
        if draft.reviewing and view.table:
            review = DealReview(reviewed[0], view.unsure) if reviewed else None
            return "review", {"view": view, "review": review}
        return "deal", {"view": view}
    if state.page == "player" and (name := players.known_as(connection, state.player or "")):
        return "player", matches.player_facts(device, name)
    match state.page:
        case "sheet" if match:
            return "sheet", sheet.sheet_facts(device, match)
        case "review" if match:
            return "match_review", {"review": MatchReview(reviewed, match.names, match)}
        case "sheet" | "review":
            return "no_sheet", {"offered": listings.under_way(connection, MATCHES_OFFERED)}
        case "matches" | "player":
            return "matches", matches.overview_facts(device)
        case "rules":
            return "rules", rules.rules_facts()
        case "phone":
            codes = [qr_code(link) for link in context.links]
            return "phone", {"context": context, "codes": codes}
        case _ if match and not match.is_over:
            waiting = devices.waiting_deal(connection, match.id, match.next_number, device.id)
            return "play", {"live": True, "waiting": waiting, "offered": []}
        case _:
            offered = listings.under_way(connection, MATCHES_OFFERED)
            reminds = context.reminds_of_backups and is_backup_due(device)
            return "play", {"live": False, "waiting": None, "offered": offered, "reminds": reminds}
