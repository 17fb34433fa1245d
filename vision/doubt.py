"""What an unsure card may be instead, as far as the score cares."""

from scoring.cards import Rank
from vision.reading import SeenCard

MIN_RIVAL_CHANCE = 0.01  # A less likely rank is not offered.
MAX_UNLISTED_CHANCE = 0.05  # If the cards beyond the runners-up have more, every rank is offered.


def other_ranks(seen: SeenCard) -> tuple[Rank, ...]:
    """The ranks that the card may have instead. None if only its suit is in doubt."""
    rank = seen.card.rank
    same = seen.confidence + sum(chance for card, chance in seen.runners_up if card.rank == rank)
    if same >= seen.sure_from:
        return ()
    rivals = [(card.rank, chance) for card, chance in seen.runners_up if card.rank != rank]
    if same + sum(chance for _, chance in rivals) < 1 - MAX_UNLISTED_CHANCE:
        return tuple(other for other in Rank if other != rank)
    return tuple(sorted({other for other, chance in rivals if chance >= MIN_RIVAL_CHANCE}))
