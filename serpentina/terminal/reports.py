"""The command line's results. Scripts rely on the keys of `as_json`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scoring import Advice, Card, Review, Runs, Score, Split, Table, View, review, score
from scoring.advice import Sample, advice_from, sampled
from scoring.errors import InputError
from scoring.incremental import run_to_end
from scoring.judging import Judgement, Verdict, judge
from scoring.position import Position
from scoring.reasons import Contrast, Reason, of_advice
from scoring.table import CELLS, COLUMNS, Cell
from serpentina.terminal.errors import CommandProblem
from serpentina.terminal.start import Start
from serpentina.words import Words

if TYPE_CHECKING:  # A typed table loads no image library.
    from vision import Reading, SeenCard, WatchedDeal

Json = dict[str, Any]


def _names(cards: tuple[Card | None, ...]) -> list[str | None]:
    return [str(card) if card else None for card in cards]


@dataclass(frozen=True)
class ScoreReport:
    cards: tuple[Card | None, ...]
    runs: Runs
    unsure: tuple[Cell, ...] = ()
    warnings: tuple[str, ...] = ()

    @classmethod
    def of_reading(cls, reading: Reading, runs: Runs, words: Words) -> ScoreReport:
        warnings = []
        for cell, seen in zip(CELLS, reading.cells, strict=True):
            place = {"row": cell.row + 1, "column": cell.column + 1}
            if seen is None:
                warnings.append(words("warning.missing", **place))
            elif seen.unsure:
                rival = seen.runners_up[0][0]
                warnings.append(words("warning.unsure", card=seen.card, rival=rival, **place))
        if reading.strays:
            strays = ", ".join(str(seen.card) for seen in reading.strays)
            warnings.append(words("warning.strays", cards=strays))
        return cls(reading.rows[0] + reading.rows[1], runs, reading.unsure, tuple(warnings))

    @property
    def is_complete(self) -> bool:
        return None not in self.cards

    def score(self, runs: Runs) -> Score | None:
        return score(Table(tuple(filter(None, self.cards))), runs) if self.is_complete else None

    def as_json(self) -> Json:
        scored = self.score(self.runs)
        return {
            "rows": [_names(self.cards[:COLUMNS]), _names(self.cards[COLUMNS:])],
            "total": scored and scored.total,
            "runs": self.runs,
            "combinations": [
                {
                    "kind": found.kind,
                    "cards": _names(found.cards),
                    "cells": found.cells,
                    "points": found.points,
                    "wraparound": found.wraparound,
                }
                for found in (scored.combinations if scored else ())
            ],
            "near_misses": [
                {"reason": miss.reason, "cards": _names(miss.cards), "cells": miss.cells}
                for miss in (scored.near_misses if scored else ())
            ],
            "unsure": self.unsure,
            "warnings": self.warnings,
        }


@dataclass(frozen=True)
class WatchReport:
    deal: WatchedDeal
    score: ScoreReport
    is_complete = True

    def as_json(self) -> Json:
        played = self.deal.played and _names(self.deal.played)
        return {**self.score.as_json(), "at": round(self.deal.at, 2), "played": played}


@dataclass(frozen=True)
class CardsReport:
    cards: tuple[SeenCard, ...]
    warnings: tuple[str, ...] = ()
    is_complete = True

    def as_json(self) -> Json:
        return {
            "cards": [
                {
                    "card": str(seen.card),
                    "confidence": round(seen.confidence, 4),
                    "unsure": seen.unsure,
                    "corners": [[round(x, 1), round(y, 1)] for x, y in seen.corners],
                }
                for seen in self.cards
            ],
            "warnings": self.warnings,
        }


@dataclass(frozen=True)
class ReviewReport:
    table: Table
    review: Review
    judgements: tuple[Judgement, ...]
    runs: Runs
    start: Cell
    is_start_named: bool
    photo: ScoreReport | None = None  # What was read, if the table came from a photo.
    is_complete = True

    @classmethod
    def of(
        cls, table: Table, runs: Runs, named: Cell | None, photo: ScoreReport | None = None
    ) -> ReviewReport:
        start = named or Start.TOP_LEFT.cell
        judgements = run_to_end(judge(Position.of_table(table, start), runs))
        return cls(table, review(table, runs, start), judgements, runs, start, bool(named), photo)

    @property
    def end(self) -> Position:
        return Position.of_table(self.table, self.start)

    def reason(self, judged: Judgement) -> Reason:
        return judged.explained(self.end, self.runs, start=self.start)

    @classmethod
    def of_reading(cls, reading: Reading, start: Start, runs: Runs, words: Words) -> ReviewReport:
        if not (table := reading.table):
            row, column = CELLS[reading.cells.index(None)]
            raise InputError(CommandProblem.CARD_MISSING, row=row + 1, column=column + 1)
        outlines = {at: seen.corners for at, seen in zip(CELLS, reading.cells, strict=True) if seen}
        cell, photo = start.cell_in_photo(outlines), ScoreReport.of_reading(reading, runs, words)
        return cls.of(table, runs, cell, photo)

    def as_json(self) -> Json:
        mistakes = [one.turn + 1 for one in self.judgements if one.verdict is Verdict.MISTAKE]
        result: Json = {
            "total": self.review.total,
            "par": self.review.par,
            "revokes": [str(revoke.answer.card) for revoke in self.review.revokes],
            "turning_points": [
                {
                    "play": turn.play.number,
                    "card": str(turn.play.card),
                    "best": str(turn.best),
                    "before": turn.before,
                    "after": turn.after,
                    "mistake": turn.play.number in mistakes,
                }
                for turn in self.review.turning_points
            ],
            "best_rows": [_names(row) for row in self.review.best_table.rows],
        }
        if self.photo:
            read = self.photo.as_json()
            result |= {key: read[key] for key in ("rows", "unsure", "warnings")}
            result["start"] = self.start
        return result


@dataclass(frozen=True)
class SplitReport:
    options: tuple[Split, ...]
    is_complete = True

    def as_json(self) -> Json:
        options = [
            {
                "give": _names(option.give),
                "show": _names(option.show),
                "hide": _names(option.hide),
                "expected": round(option.expected, 2),
            }
            for option in self.options
        ]
        return {**options[0], "options": options}


@dataclass(frozen=True)
class AdviceReport:
    view: View
    runs: Runs
    samples: list[Sample]
    is_complete = True

    @classmethod
    def of(cls, view: View, runs: Runs, seed: int) -> AdviceReport:
        view.check()
        return cls(view, runs, run_to_end(sampled(view, runs, seed)))

    @property
    def advice(self) -> Advice:
        return advice_from(self.samples, self.view.role)

    @property
    def contrast(self) -> Contrast | None:
        return of_advice(self.view, self.samples, self.runs)

    def as_json(self) -> Json:
        return {
            "role": self.advice.role,
            "card": str(self.advice.card),
            "options": [
                {"card": str(option.card), "expected": round(option.expected, 2)}
                for option in self.advice.options
            ],
        }


Report = ScoreReport | WatchReport | CardsReport | ReviewReport | SplitReport | AdviceReport
