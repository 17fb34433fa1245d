"""Chooses and fills the screen that a device should show."""

from copy import deepcopy
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from scoring import Runs, score
from scoring.notation import WORKED_EXAMPLE
from serpentina.screens.actions.navigation import can_go_back
from serpentina.screens.actions.visit import Visit
from serpentina.screens.views.chart import chart_of
from serpentina.screens.views.deal import DealView
from serpentina.screens.views.history import history_of
from serpentina.screens.views.review import ReviewView, snake_of
from serpentina.screens.views.templates import rendered
from serpentina.server.gate import is_loopback
from serpentina.server.site import Site
from serpentina.storage import matches
from serpentina.storage.records import Match
from serpentina.words import Language, Words


class Screen(NamedTuple):
    html: str
    language: Language
    handled: list[str]
    can_go_back: bool = False
    failed: bool = False


def screen_for(site: Site, device: str, browser_language: Language, url: str) -> Screen:
    with site.database().reading() as connection:
        visit = Visit(connection, device)
        stored = deepcopy(visit.desk)
        visit.catch_up()
        desk, match = visit.desk, visit.match_on_screen()
        page, facts = _page(visit, match, site, url)
    if desk != stored:
        with site.database().writing() as connection:
            visit = Visit(connection, device)
            visit.catch_up()
            visit.save_desk()
    words = Words(Language(desk.language or browser_language))
    html = rendered(page, words, desk=desk, match=match, **facts)
    return Screen(html, words.language, desk.handled, can_go_back(desk))


def _page(visit: Visit, match: Match | None, site: Site, url: str) -> tuple[str, dict[str, Any]]:
    desk = visit.desk
    if draft := desk.draft:
        view = DealView(draft, match if match and match.id == draft.match else None)
        if draft.reviewing and view.table:
            return "review", {"view": view, "review": ReviewView(draft.deal, view.table)}
        return "deal", {"view": view}
    match desk.page:
        case "sheet":
            is_current = match == visit.current_match()
            return "sheet", {"chart": match and chart_of(match.standing), "is_current": is_current}
        case "matches":
            listed = matches.summaries(visit.connection)
            return "matches", {"history": history_of(listed, desk.listed_pages)}
        case "rules":
            scores = {runs: score(WORKED_EXAMPLE, runs) for runs in Runs}
            return "rules", {"example": WORKED_EXAMPLE, "scores": scores, "snake": snake_of((0, 0))}
        case "phone":
            return "phone", _invitation(site, url)
        case _:
            return "play", {}


def _invitation(site: Site, url: str) -> dict[str, Any]:
    here = urlsplit(url)
    reached_by = [] if is_loopback(here.hostname) else [f"{here.scheme}://{here.netloc}"]
    links = [site.link(origin) for origin in dict.fromkeys([*reached_by, *site.lan_origins])]
    if not links or not site.key:
        return {"links": [], "code": None}
    code = segno.make_qr(links[0]).svg_inline(omitsize=True, light="white", border=3)
    return {"links": links, "code": Markup(code)}
