"""Whether a player's mistakes cost less as the months go by."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from statistics import fmean

from scoring.match_review import change, lost
from serpentina.screens.review.deals import OwnDeal
from serpentina.screens.review.judge import Judge


class Progress:
    def __init__(self, deals: Iterable[OwnDeal], judge: Judge) -> None:
        losses: dict[date, list[int]] = defaultdict(list)
        for deal, role, month in deals:
            if (judged := judge.of(deal)) is not None:
                losses[month].append(lost(judged, role))
        months = sorted(losses)
        self.means = {month: fmean(losses[month]) for month in months}
        self.deals, self.awaited = sum(map(len, losses.values())), len(judge.awaited)
        halves = months[: len(months) // 2], months[len(months) // 2 :]
        earlier, later = ([loss for month in half for loss in losses[month]] for half in halves)
        self.change = change(earlier, later)
        self.earlier, self.later = (fmean(half) if half else None for half in (earlier, later))
