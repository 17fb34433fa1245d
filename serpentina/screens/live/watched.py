"""Keeps the match from what a propped phone sees: each deal once, in order, and never in doubt."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from scoring.following import SAME_DEAL
from scoring.match import director_of
from scoring.table import COLUMNS, SIZE
from serpentina.screens.deal import opening
from serpentina.screens.deal.next_step import Step, duplicate_of, next_step
from serpentina.screens.errors import RepeatedTapError
from serpentina.screens.live.corrections import corrected_deal
from serpentina.screens.match.recording import add_deal
from serpentina.screens.taps.device import Device
from serpentina.storage import drafts, listings, matches
from serpentina.storage.deal import Deal
from serpentina.storage.devices import Notice
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match

CLEARLY = 0.5  # The cosine from which two sides of the table are the same, or opposite.


def take_watched(device: Device, seen: Deal, earlier: Iterable[Deal]) -> None:
    """`earlier` are the deals that the same camera saw before, the latest first."""
    connection, match = device.connection, _match_at_the_table(device)
    deal = corrected_deal(seen, device.state)
    deal = deal.scored(match.runs if match else device.house_rule)
    waiting = drafts.waiting(connection, match) if match else []
    set_aside = [one for one in _set_aside(device, match) if deal.resembles(one)]
    if same := next((one for one in waiting if _shows(one.deal, deal)), None):
        _compare_with_waiting(device, deal, same, was_undone=bool(set_aside))
    elif set_aside and (not deal.is_recordable or any(map(deal.says_the_same_as, set_aside))):
        raise RepeatedTapError
    elif match and match.deals and is_same_deal(deal, match.deals[-1]):
        _compare_with_recorded(device, deal, match)
    elif listings.duplicate_of(connection, deal, device.state.match):
        raise RepeatedTapError
    elif match:
        entered = (one.deal for one in waiting if not (one.deal.is_blank or one.deal.is_refused))
        before = [*match.deals, *entered]
        director = _seeming_director(deal, earlier, before)
        # Points entered by hand may be this very deal's, unless the Director has changed since.
        may_be_last = bool(before and before[-1].is_points_only and director is None)
        is_watched = not (set_aside or may_be_last)
        draft = Draft(deal, match.id, is_watched=is_watched, director=director)
        queue(device, draft, match, "may_be_entered" if may_be_last else "needs_a_look")
    else:
        opening.put(device, Draft(deal), showing=False)
        _ask_for_a_look(device, deal, "no_match")


def _match_at_the_table(device: Device) -> Match | None:
    """A propped phone follows a rematch that was begun on another."""
    match = device.load(device.state.match)
    if (
        match
        and match.is_over
        and (new := listings.under_way_between(device.connection, match.names))
    ):
        device.state.match = new.id
    return device.load(device.state.match)


def is_another_deal(photographed: Deal, waiting: Deal) -> bool:
    """Even if the photo's cards make no table."""
    return _share_in(waiting, photographed) < 1 / 2


def _share_in(deal: Deal, photographed: Deal) -> float:
    strays = photographed.photo.strays if photographed.photo else ()
    cards = {*filter(None, photographed.cards), *(spot.candidates[0] for spot in strays)}
    return len(cards & {*deal.cards}) / len(cards) if cards else 1


def is_same_deal(seen: Deal, other: Deal) -> bool:
    """Also with cards relaid. Among hundreds of older deals, one might share so many by chance."""
    return seen.resembles(other) or len({*seen.cards} & {*other.cards} - {None}) >= SAME_DEAL


def _shows(waiting: Deal, seen: Deal) -> bool:
    """Also if it was photographed in mid-deal."""
    is_early = waiting.photo and not waiting.table and _share_in(seen, waiting) >= SAME_DEAL / SIZE
    return bool(is_early) or is_same_deal(seen, waiting)


def record_watched(device: Device, match_id: str | None) -> None:
    """Opens each queued deal in its turn, and records those that need no answer, or have it now."""
    connection = device.connection
    while (match := device.load(match_id)) and (waiting := drafts.waiting(connection, match)):
        draft = waiting[0]
        if draft.queued:
            draft = opening.as_next_deal(device, replace(draft, queued=0), match)
            drafts.save(connection, draft)
        # A player who has changed a card looks at the new score, and records it with a tap.
        is_as_seen = all(one.cards == draft.deal.cards for one in draft.earlier)
        if not (draft.is_watched and is_as_seen):
            return
        if next_step(draft, match, duplicate_of(connection, draft)) is not Step.RECORD:
            return
        add_deal(device, match, draft.deal)
        drafts.erase(connection, draft.id)


def queue(device: Device, draft: Draft, match: Match, news: str = "needs_a_look") -> None:
    """Behind all deals that wait. `news` is told if it cannot be recorded at once."""
    waiting = drafts.waiting(device.connection, match)
    if waiting and waiting[0].deal.is_blank:
        drafts.erase(device.connection, waiting[0].id)
    last = max([0, *(one.queued for one in waiting)])
    drafts.save(device.connection, replace(draft, queued=last + 1))
    record_watched(device, match.id)
    if drafts.load(device.connection, draft.id):
        _ask_for_a_look(device, draft.deal, news)


def _compare_with_recorded(device: Device, deal: Deal, match: Match) -> None:
    """Cards that were relaid, or seen better, change the score sheet only with a player's word."""
    recorded = match.deals[-1]
    is_news = deal.is_recordable and deal.points != recorded.points and not recorded.agreed
    if not is_news or drafts.in_place_of(device.connection, match, recorded.id):
        raise RepeatedTapError
    opening.put(device, Draft(replace(deal, id=recorded.id), match.id), showing=False)
    _ask_for_a_look(device, deal)


def _compare_with_waiting(device: Device, deal: Deal, waiting: Draft, was_undone: bool) -> None:
    """A better view takes its place, unless a player has changed the deal or has undone it."""
    fills_gaps = waiting.deal.gaps and {*waiting.deal.cards} <= {*deal.cards, None}
    agrees = waiting.is_watched or fills_gaps or deal.says_the_same_as(waiting.deal)
    is_better = deal.is_recordable or len(deal.gaps) < len(waiting.deal.gaps)
    if not (is_better and agrees) or waiting.earlier or was_undone:
        raise RepeatedTapError
    match = device.require(waiting.match)
    follows_points = bool(match.deals and match.deals[-1].is_points_only)
    is_watched = waiting.is_watched or not follows_points
    better = replace(waiting, deal=replace(deal, id=waiting.deal.id), is_watched=is_watched)
    drafts.save(device.connection, better)
    record_watched(device, waiting.match)
    if not deal.is_recordable:
        _ask_for_a_look(device, deal)


def _set_aside(device: Device, match: Match | None) -> list[Deal]:
    """What players have undone, discarded or left outside the match. It may still lie there."""
    connection = device.connection
    history = matches.history(connection, match.id) if match else None
    kept = *drafts.discarded(connection), drafts.of_device(connection, device.id)
    return [one.deal for one in (*kept, *(history.former_deals if history else ())) if one]


def _ask_for_a_look(device: Device, deal: Deal, news: str = "needs_a_look") -> None:
    """Until the score sheet changes, as when another phone has answered."""
    match = device.state.match
    about = (match, matches.revision(device.connection, match)) if match else None
    device.state.notice = Notice([(f"news.{news}", {})], "warning", about=about)
    if deal.is_recordable and deal.points is not None:
        device.say("counted", count=deal.points)
    device.say("needs_a_look")


def _seeming_director(deal: Deal, earlier: Iterable[Deal], before: list[Deal]) -> int | None:
    """Players keep their seats, so the side that led tells who directed, after an earlier deal."""
    for other in earlier:
        numbers = [number for number, one in enumerate(before, 1) if is_same_deal(other, one)]
        cosine = (_side_that_led(deal) * _side_that_led(other).conjugate()).real
        if numbers and abs(cosine) > CLEARLY:
            return director_of(numbers[-1] + (cosine < 0))
    return None


def _side_that_led(deal: Deal) -> complex:
    """The direction in the picture from the Defender's row to the Director's, or 0 if unknown."""
    if not deal.start or not all(deal.spots):
        return 0
    middles = np.array([spot.corners for spot in deal.spots if spot]).mean(1) @ (1, 1j)
    rows = middles.reshape(-1, COLUMNS).mean(1)
    across = complex(rows[deal.start.row] - rows[1 - deal.start.row])
    return across / abs(across)
