"""What an unsure card may be instead, as far as the score cares."""

from scoring.cards import Rank
from vision.reading import SURE_FROM, SeenCard

WORTH_ASKING = 0.01
MOST_UNACCOUNTED = 0.05  # If more than this is left to cards beyond the runners-up, any may be it.


def other_ranks(seen: SeenCard) -> tuple[Rank, ...]:
    """The ranks that the card may have instead. None if only its suit is in doubt."""
    rank = seen.card.rank
    same = seen.confidence + sum(chance for card, chance in seen.runners_up if card.rank == rank)
    if same >= SURE_FROM:
        return ()
    rivals = [(card.rank, chance) for card, chance in seen.runners_up if card.rank != rank]
    if same + sum(chance for _, chance in rivals) < 1 - MOST_UNACCOUNTED:
        return tuple(other for other in Rank if other != rank)
    return tuple(sorted({other for other, chance in rivals if chance >= WORTH_ASKING}))
