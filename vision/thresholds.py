"""The thresholds of `vision`. `python -m benchmarks.tuning` chooses them and writes them here."""

# Finding cards. Sizes are in pixels of the detector's input.
MIN_BOX_SCORE = 0.35
SURE_BOX_SCORE = 0.85  # Such a box is taken for a card even if nothing on it can be read.
MAX_OVERLAP = 0.55  # Two cards that share more of their area are taken for one.
SMALL_CARD = 20  # If a card has a shorter side, the table is straightened and searched again.
STRAIGHTENED_CARD_WIDTH = 36
SEARCH_MARGIN = 2.5  # How far round the known cards to search, in card widths.

# Looking at a card. Its clarity is the chance that it is one, and has the index that it seems to.
CORNERS_SETTLED = 0.04  # A corner that moved by less of the crop's width needs no further pass.
MIN_CLARITY = 0.15  # A less clear card is left out.
CLEAR_CARD = 0.9  # It counts as read, and its place is not searched again.
VERY_CLEAR_CARD = 0.98  # It needs no second look, and keeps its name even beside a twin.
MIRROR_MARGIN = 0.15  # How much more legible a photo's mirror image must be to be preferred.

# Fitting two rows of six. Distances are in card sizes, and a cost is a squared deviation.
PLACING_ERROR = 0.25  # The usual distance of a card from its ideal place, which costs 1.
EMPTY_CELL_COST = 7
MAX_TABLE_COST = 45
MIN_COST_MARGIN = 2.5  # The best table must beat every other by this much.
CELL_ODDS = 30  # Lying in a table's cell multiplies the odds of being a card by this.

# Naming the cards: how often these rare things are expected.
RARE_ALPHABET = 0.04  # Any of our alphabets, at the least.
UNKNOWN_ALPHABET = 0.03  # A deck with letters that we lack.
LOOKALIKE_LETTER = 0.03  # One of its letters that passes for a certain one of ours.
OTHER_DECK = 0.005  # A card from another deck than the rest, or a change of deck in a match.

# Saying why a photo was refused. Levels of grey run from 0 to 255.
MIN_PAPER_LEVEL = 50
MAX_INK_LEVEL = 150
MIN_CARD_PIXELS = 40  # Of a card's shorter side, in the photo.
MIN_SHARPNESS = 0.3  # The steepest edge on a card, as a share of its contrast.
MAX_INK_TINT = 0.2  # How far from red or black the ink of French pips may seem.
