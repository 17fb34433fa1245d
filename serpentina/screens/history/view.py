"""The Matches tab, a pair's page and a player's page."""

from datetime import date
from itertools import groupby
from typing import Any, get_args

from serpentina.screens.history.trend import trend_chart
from serpentina.screens.practice.puzzles import unsolved
from serpentina.screens.review import deals as reviews
from serpentina.screens.review.judge import Judge
from serpentina.screens.review.progress import Progress
from serpentina.screens.taps.device import Device
from serpentina.storage import listings, players, renaming, rivalries, standings
from serpentina.storage.deal import Deal
from serpentina.storage.periods import Calendar, Period
from serpentina.storage.records import Record
from serpentina.storage.summary import Summary

MATCHES_PER_PAGE, PLAYERS_PER_PAGE, FEW = 20, 12, 5
PERIODS: tuple[Period, ...] = get_args(Period)


def overview_facts(device: Device, calendar: Calendar) -> dict[str, Any]:
    connection, pages = device.connection, device.state.listed_pages
    most_matches, most_players = pages * MATCHES_PER_PAGE, pages * PLAYERS_PER_PAGE
    listed = listings.latest(connection, most_matches + 1)
    live = listings.under_way(connection, pages * FEW)
    featured = device.match_on_screen() or next(iter(listed), None)
    # Unless one was chosen, the shortest period with a match in it.
    for period in [device.state.period] if device.state.period else PERIODS:
        if tallies := standings.within(connection, calendar.span(period)):
            break
    return {
        "conflicts": listings.with_conflicts(connection, FEW),
        "rivalry": featured and rivalries.between(connection, featured.names),
        "namesakes": players.namesakes(connection)[:1],
        "periods": PERIODS,
        "period": period,
        "standings": tallies[:most_players],
        "has_more_players": len(tallies) > most_players,
        "live": live,
        "days": _by_day([one for one in listed[:most_matches] if one not in live], calendar),
        "has_more": len(listed) > most_matches,
    }


def player_page(
    device: Device, name: str, calendar: Calendar, judge: Judge
) -> tuple[str, dict[str, Any]]:
    """The pair's page, if an opponent is chosen and they have met."""
    connection, state = device.connection, device.state
    if not (rivalry := state.opponent and rivalries.between(connection, (name, state.opponent))):
        deals = reviews.of_player(connection, name, calendar)
        coaching = {"progress": Progress(deals, judge), "due": unsolved(state, deals, judge)}
        return "player", _player_facts(device, name) | coaching
    most = FEW + (state.listed_pages - 1) * MATCHES_PER_PAGE
    return "rivalry", {
        "rivalry": rivalry,
        "trend": trend_chart(rivalry.leads),
        "record_deals": {kind: _deal_of(device, one) for kind, one in rivalry.records.items()},
        "days": _by_day(rivalry.matches[:most], calendar),
        "has_more": len(rivalry.matches) > most,
    }


def _player_facts(device: Device, name: str) -> dict[str, Any]:
    career = rivalries.career_of(device.connection, name)
    best = [
        (match, match.deal(number))
        for id, number in career.best_deals[:FEW]
        if (match := device.load(id))
    ]
    # Of equal deals, one with cards is the one to show.
    match, deal = max(best, key=lambda found: bool(found[1].table), default=(None, None))
    return {
        "record": career.tally,
        "rivalries": career.rivalries,
        "best_match": match,
        "best": deal,
        "namesakes": [pair for pair in players.namesakes(device.connection) if name in pair],
        "merged": renaming.merged_into(device.connection, name),
    }


def _deal_of(device: Device, record: Record) -> Deal | None:
    if record.number and (match := device.load(record.match)):
        return match.deal(record.number)
    return None


def _by_day(listed: list[Summary], calendar: Calendar) -> list[tuple[date, list[Summary]]]:
    days = groupby(listed, lambda match: calendar.day_of(match.started))
    return [(day, list(played)) for day, played in days]
