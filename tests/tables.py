"""Tables that many tests use."""

from hypothesis import strategies as st

from scoring import Table
from scoring.cards import DECK

EXAMPLE = "5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH"
EXAMPLE_CARDS = EXAMPLE.replace("/", "").split()
EXAMPLE_ROWS = [EXAMPLE_CARDS[:6], EXAMPLE_CARDS[6:]]
SCORES_NOTHING = "AS 3S 5S 7S 9S JS / 7H 9H JH AH 3H 5H"
WRAPAROUND = "KS AS 2S 5S 7S 9S / 7H 9H JH 7D 5H JD"
# The Defender answers A♠ with 2♥ while holding 9♠.
REVOKED = "AS 3H 5D 7C 9D JC / 2H 4H 6D 8C 9S QC"


@st.composite
def tables(draw):
    """Mostly from a few neighbouring ranks, since twelve cards of a whole deck seldom score."""
    lowest, span = draw(st.integers(0, 12)), draw(st.sampled_from([3, 4, 5, 6, 8, 13]))
    pool = [card for card in DECK if (card.rank - lowest) % 13 < span]
    return Table(tuple(draw(st.permutations(pool))[:12]))
