"""Reports as coloured text."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from scoring import Card, Runs
from scoring.errors import InputError
from scoring.reasons import Reason
from scoring.table import CELLS, COLUMNS, Cell
from serpentina.terminal.reports import (
    AdviceReport,
    CardsReport,
    Report,
    ReviewReport,
    ScoreReport,
    SplitReport,
    WatchReport,
)
from serpentina.words import Words
from serpentina.words.reasons import verdict_on, why, why_any

WARNING = "bold magenta"  # Yellow cannot be read on a light terminal.


def show(result: Report | InputError, words: Words, heading: str | None) -> None:
    console = Console(stderr=isinstance(result, InputError), highlight=False)
    if heading is not None:
        console.print(Text(f"\n{heading}", "underline"), soft_wrap=True)
    match result:
        case InputError():
            console.print(Text(words.error(result), "red"), soft_wrap=True)
        case ScoreReport():
            console.print(Group(*_score(result, words)))
        case WatchReport():
            console.print(Group(*_watched(result, words)))
        case CardsReport():
            console.print(Group(*_cards(result, words)))
        case ReviewReport():
            console.print(Group(*_review(result, words)))
        case SplitReport():
            console.print(_splits(result, words))
        case AdviceReport():
            console.print(Group(*_advice(result, words)))


def _score(report: ScoreReport, words: Words) -> Iterator[RenderableType]:
    yield _board(report.cards, report.unsure)
    if scored := report.score(report.runs):
        lines = Table.grid(padding=(0, 2))
        for found in scored.combinations:
            lines.add_row(words.name_of(found), _in_line(found.cards), f"{found.points:>2}")
        if scored.combinations:
            yield lines
        total = "terminal.total_unsure" if report.unsure else "terminal.total"
        yield Text(words(total, points=words.points(scored.total)), "bold")
        for miss in scored.near_misses:
            yield Text.assemble(_in_line(miss.cards), "  ", words.name_of(miss), style="dim")
        for runs in Runs:
            if (other := report.score(runs)) and other.total != scored.total:
                points = words.points(other.total)
                yield Text(words("terminal.other_run_rule", runs=runs, points=points), "dim")
    yield from _warnings(report.warnings)


def _watched(report: WatchReport, words: Words) -> Iterator[RenderableType]:
    deal = report.deal
    time = timedelta(seconds=int(deal.at))
    yield Text(words("terminal.deal_at", number=deal.number, time=time), "bold")
    yield from _score(report.score, words)
    if deal.played:
        yield Text.assemble(words("terminal.played"), " ", _in_line(deal.played))
    yield Text()


def _cards(report: CardsReport, words: Words) -> Iterator[RenderableType]:
    yield Text(words("terminal.cards", count=len(report.cards)))
    for seen in report.cards:
        yield Text.assemble(_card(seen.card, 5), f"{seen.confidence:6.0%}", " ?" * seen.unsure)
    yield from _warnings(report.warnings)


def _review(report: ReviewReport, words: Words) -> Iterator[RenderableType]:
    review, photo = report.review, report.photo
    yield _board(report.table.cards, photo.unsure if photo else ())
    yield from _warnings(photo.warnings if photo else ())
    first = "terminal.first_card" if report.is_start_named else "terminal.first_card_assumed"
    yield Text(words(first, card=report.end.played[0].pretty))
    yield Text(words("review.headline", total=review.total, par=review.par), "bold")
    yield Text(words("review.assumes"), "dim")
    for revoke in review.revokes:
        facts = {"lead": revoke.lead.card.pretty, "answer": revoke.answer.card.pretty}
        held = ", ".join(play.card.pretty for play in revoke.could_have_followed)
        name = words(f"role.{revoke.answer.role}")
        yield Text("! " + words("review.revoke", name=name, held=held, **facts), WARNING)
    for judged in report.judgements:
        turn, name = judged.turn, words(f"role.{judged.role}")
        play = words("review.play", number=turn + 1, name=name, card=report.end.played[turn].pretty)
        yield Text(f"\n{play}. {verdict_on(words, judged)}")
        yield from _explained(report.reason(judged), words)
    if review.revokes:
        yield Text(words("review.stops", number=review.revokes[0].answer.number))
    yield Text("\n" + words("review.best_table"))
    yield _board(review.best_table.cards)


def _splits(report: SplitReport, words: Words) -> RenderableType:
    headings = (words(f"terminal.{name}") for name in ("give", "show", "hide", "expected"))
    table = Table(*headings, box=None, pad_edge=False)
    for option in report.options:
        piles = map(_in_line, (option.give, option.show, option.hide))
        table.add_row(*piles, f"{option.expected:4.1f}")
    return table


def _advice(report: AdviceReport, words: Words) -> Iterator[RenderableType]:
    advice = report.advice
    yield Text(
        words("terminal.play", name=words(f"role.{advice.role}"), card=advice.card.pretty), "bold"
    )
    table = Table("", words("terminal.expected"), box=None, pad_edge=False)
    for option in advice.options:
        table.add_row(_card(option.card, 3), f"{option.expected:4.1f}")
    yield table
    if contrast := report.contrast:
        yield from _explained(contrast.explained(report.view, report.runs), words, contrast.guess)
    else:
        yield Text(why_any(words, report.view))


def _explained(
    reason: Reason, words: Words, guess: Sequence[Card] = ()
) -> Iterator[RenderableType]:
    yield Text(why(words, reason, guess))
    endings = Table.grid(padding=(0, 4))
    endings.add_row(*(f" {one.card.pretty} → {words.points(one.points)}" for one in reason.endings))
    endings.add_row(*(_board(one.cells, padding=0) for one in reason.endings))
    yield endings


def _warnings(warnings: Iterable[str]) -> Iterator[RenderableType]:
    return (Text(f"! {warning}", WARNING) for warning in warnings)


def _board(
    cards: Sequence[Card | None], unsure: Sequence[Cell] = (), padding: int = 1
) -> RenderableType:
    cells = [
        Text.assemble(_card(card, 3), ("?", WARNING) if cell in unsure else " ")
        for cell, card in zip(CELLS, cards, strict=True)
    ]
    rows = Text(" ").join(cells[:COLUMNS]), Text(" ").join(cells[COLUMNS:])
    return Padding(Text("\n").join(rows), (padding, 1), expand=False)


def _card(card: Card | None, width: int = 0) -> Text:
    red = card is not None and card.is_red
    return Text((card.pretty if card else "--").rjust(width), "red" if red else "")


def _in_line(cards: Iterable[Card]) -> Text:
    return Text(" ").join(map(_card, cards))
