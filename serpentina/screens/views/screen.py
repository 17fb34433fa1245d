"""Chooses and fills the screen that a device should show."""

import logging
from dataclasses import replace
from typing import Any, NamedTuple

import segno
from markupsafe import Markup

from scoring import Runs, score
from scoring.errors import InputError
from scoring.notation import WORKED_EXAMPLE
from serpentina.screens import rescue
from serpentina.screens.actions.navigation import can_go_back
from serpentina.screens.device import Device
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.views import matches, sheet
from serpentina.screens.views.deal import DealView
from serpentina.screens.views.dialogs import dialog_facts
from serpentina.screens.views.notices import notices_for
from serpentina.screens.views.review import ReviewView, snake_of
from serpentina.screens.views.templates import rendered, seen_of
from serpentina.storage import devices, listings, players
from serpentina.storage.database import Database
from serpentina.storage.match import Match
from serpentina.words import Language, Words

MATCHES_OFFERED = 6


class Surroundings(NamedTuple):
    """What only the host knows."""

    language: Language = Language.ENGLISH  # The browser's.
    links: tuple[str, ...] = ()  # By which another phone gets in, the likeliest first.
    lan_command: str = ""  # To run, if there are none.


class Screen(NamedTuple):
    html: str
    language: Language
    can_go_back: bool = False


def draw(database: Database, device_id: str, surroundings: Surroundings) -> Screen:
    words = Words(surroundings.language)
    try:
        with database.reading() as connection:
            device = Device(connection, device_id)
            words = Words(Language(device.state.language or words.language))
            html = _html(device, surroundings, words)
            return Screen(html, words.language, can_go_back(device.state))
    except Exception as error:  # Whatever went wrong, the player gets words and not a traceback.
        if not isinstance(error, InputError):
            logging.getLogger(__name__).exception("The screen failed.")
            error = InputError(ScreenProblem.UNEXPECTED)
        return Screen(rendered("failure", words, reason=words.error(error)), words.language)


def _html(device: Device, surroundings: Surroundings, words: Words) -> str:
    state, match = device.state, device.match_on_screen()
    page, facts = _page(device, match, surroundings)
    seen = seen_of(match)
    if draft := state.draft:
        seen = replace(seen, draft=draft.id, board=draft.fingerprint)
    if page == "player":
        seen = replace(seen, player=facts["record"].name)
    return rendered(
        page,
        words,
        state=state,
        match=match,
        seen=seen,
        notices=notices_for(device, match),
        dialog=state.dialog and dialog_facts(device, state.dialog, words),
        **facts,
    )


def _page(
    device: Device, match: Match | None, surroundings: Surroundings
) -> tuple[str, dict[str, Any]]:
    state, connection = device.state, device.connection
    if draft := state.draft:
        view = DealView(connection, draft, match if match and match.id == draft.match else None)
        if rescue.is_refused(draft):
            layouts = {rescue.written(deal): deal for deal in rescue.layouts(draft)}
            return "rescue", {"view": view, "layouts": layouts}
        if draft.reviewing and view.table:
            return "review", {"view": view, "review": ReviewView(draft, view.table)}
        return "deal", {"view": view}
    if state.page == "player" and (name := players.known_as(connection, state.player or "")):
        return "player", matches.player_facts(device, name)
    match state.page:
        case "sheet" if match:
            return "sheet", sheet.sheet_facts(device, match)
        case "sheet":
            return "no_sheet", {"offered": listings.under_way(connection, MATCHES_OFFERED)}
        case "matches" | "player":
            return "matches", matches.overview_facts(device)
        case "rules":
            scores = {runs: score(WORKED_EXAMPLE, runs) for runs in Runs}
            return "rules", {"example": WORKED_EXAMPLE, "scores": scores, "snake": snake_of((0, 0))}
        case "phone":
            qr = [segno.make_qr(link) for link in surroundings.links[:1]]
            codes = [Markup(code.svg_inline(omitsize=True, light="white", border=3)) for code in qr]
            return "phone", {"surroundings": surroundings, "codes": codes}
        case _ if match and not match.is_over:
            waiting = devices.waiting_deal(connection, match.id, match.next_number, device.id)
            return "play", {"live": True, "waiting": waiting, "offered": []}
        case _:
            offered = listings.under_way(connection, MATCHES_OFFERED)
            return "play", {"live": False, "waiting": None, "offered": offered}
