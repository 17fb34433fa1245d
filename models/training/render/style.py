"""The choices that a card maker takes once for a whole deck."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from models.training.render.art import Art, Deck, Font, glyph
from models.training.render.made_up_letters import STRANGE, strange_letter, swashed_q
from models.training.render.pips import choose_pips
from models.training.render.rng import Colour, Rng
from vision.geometry import Pixels
from vision.letters import ALPHABETS, LETTERED_RANKS

STRANGE_LETTERS = "CLPUXYÞÆ&БГИЛЦЧШЩЪЫЭЮЯЂЉЋЏΞΣΨ"  # Of no alphabet that we know.
PRINTED_AS = {"E": ["E", "E", "Es"], "K": ["K", "K", "K", "К"], "Kn": ["Kn", "Kn", "KN"]}
FLAT_TOPPED_THREE = "Ʒ"
SPECK = 0.005  # An index of this size is a single pixel.


@dataclass(frozen=True)
class Style:
    deck: Deck  # Lends its court figures.
    printed: bool  # Use that deck's faces whole instead of drawing them.
    font: Font
    boldness: int
    lettering: tuple[str, ...]  # Of ace, jack, queen and king.
    four_indices: bool
    jumbo: bool
    index_width: float
    index_height: float
    index_x: float
    index_top: float
    index_pip: float  # Widths, as shares of the face.
    pip: float
    pip_stretch: float
    pip_x: float  # The middle of the top left pip.
    pip_y: float
    pips: list[Pixels]
    inks: list[Colour]  # By suit.
    picture_aces: bool
    boxed: bool  # A line runs round the whole print, indices included.
    # Unlike a printed deck, a training one may show other pips or figures than its index says,
    # or leave the suit out of its index.
    misleading: bool = True
    own_letters: dict[str, Pixels] = field(default_factory=dict)  # Not the font's.
    slant: float = 0

    def index_of(self, rank: int) -> str:
        return dict(zip(map(int, LETTERED_RANKS), self.lettering, strict=True)).get(rank, str(rank))


def choose_style(
    art: Art, rng: Rng, lettering: str | None = None, four_indices: bool | None = None
) -> Style:
    """`lettering` is written like "A B D K"."""
    deck, printed = rng.choice(art.decks), lettering is None and rng.happens(0.13)
    letters = tuple(lettering.split()) if lettering else _any_lettering(art, rng)
    font = rng.choice(rng.choice(art.fonts))
    while not font.characters.issuperset("".join(letters)):
        font = rng.choice(rng.choice(art.fonts))
    jumbo = rng.happens(0.14)
    height = rng.uniform(0.14, 0.23) if jumbo else rng.triangular(0.055, 0.14, 0.09)
    width = min(height * rng.uniform(0.65, 1.3), 0.23 if jumbo else 0.155)
    if art.freehand and rng.happens(0.12):
        width *= rng.uniform(0.75, 1)
    index_x = width / 2 + rng.triangular(0.025, 0.11, 0.045)
    pip = rng.uniform(0.11, 0.17) if jumbo else rng.uniform(0.16, 0.26)
    pip_x = max(rng.uniform(0.25, 0.34), index_x + width / 2 + pip * 0.42)
    style = Style(
        deck=deck,
        printed=printed,
        font=font,
        boldness=rng.choice([0, 0, 0, 1, 1, 2]),
        lettering=deck.lettering if printed else letters,
        four_indices=rng.happens(0.4) if four_indices is None else four_indices,
        jumbo=jumbo,
        index_width=width,
        index_height=height,
        index_x=index_x,
        index_top=rng.triangular(0.02, 0.085, 0.04),
        index_pip=min(width * rng.uniform(0.75, 1.2), 0.2),
        pip=pip,
        pip_stretch=rng.uniform(0.68, 0.95),
        pip_x=min(pip_x, 0.39),
        pip_y=rng.uniform(0.22, 0.32) if jumbo else rng.uniform(0.14, 0.25),
        pips=choose_pips(art, rng),
        inks=_inks(rng),
        picture_aces=rng.happens(0.25),
        boxed=rng.happens(0.1),
    )
    return _relettered(style, art, rng) if art.freehand and not printed else style


def without_indices(style: Style) -> Style:
    return replace(style, printed=False, index_width=SPECK, index_height=SPECK, index_pip=SPECK)


def _relettered(style: Style, art: Art, rng: Rng) -> Style:
    style = replace(style, slant=rng.uniform(0.08, 0.3) * rng.happens(0.06))
    if rng.happens(0.13):
        ace = STRANGE if rng.happens(0.3) else style.lettering[0]
        letter = strange_letter(style.font, art, rng)
        return replace(style, lettering=(ace, *STRANGE * 3), own_letters={STRANGE: letter})
    if rng.happens(0.04):  # Its Kn is the hardest letter to read.
        return replace(style, lettering=("E", *ALPHABETS["Swedish"].courts))
    if "Q" in style.lettering and rng.happens(0.35):
        return replace(style, own_letters={"Q": swashed_q(style.font, rng)})
    return style


def _any_lettering(art: Art, rng: Rng) -> tuple[str, ...]:
    if not art.held_out and rng.happens(0.07):
        return tuple(rng.sample(STRANGE_LETTERS, len(LETTERED_RANKS)))
    # Rare alphabets get more than their share, since each letter has to be learned.
    known, (boost, power) = list(ALPHABETS.values()), (0.003, 0.6) if art.held_out else (0.04, 0.7)
    (alphabet,) = rng.choices(known, [(one.share + boost) ** power for one in known])
    return rng.choice([next(iter(alphabet.aces)), *alphabet.aces]), *alphabet.courts


def _inks(rng: Rng) -> list[Colour]:
    green, level = rng.uniform(5, 70), rng.uniform(5, 60)
    red = rng.uniform(165, 250), green, green + rng.uniform(-5, 35)
    black = rng.near((level, level, level + 4), 8)
    if not rng.happens(0.03):
        return [black, red, red, black]
    green_ink, blue, orange = (
        rng.near(ink, 20) for ink in ((25, 125, 55), (25, 70, 180), (230, 150, 25))
    )
    return rng.choice([[green_ink, blue, red, black], [black, orange, red, green_ink]])


def index_mask(style: Style, rank: int, rng: Rng) -> Pixels:
    """The corner letter or number of a rank from 1 to 13."""
    mask = _ten(style, rng) if rank == 10 else _single_sign(style, rank, rng)
    return _wobbled(_slanted(mask, style.slant) if style.slant else mask, rng)


def _single_sign(style: Style, rank: int, rng: Rng) -> Pixels:
    text = style.index_of(rank)
    if text in style.own_letters:
        return style.own_letters[text]
    if style.font.characters.issuperset(variant := rng.choice(PRINTED_AS.get(text, [text]))):
        text = variant
    if rank == 3 and FLAT_TOPPED_THREE in style.font.characters and rng.happens(0.6):
        text = FLAT_TOPPED_THREE
    mask = glyph(style.font.path, text, style.boldness)
    if text in ("1", "J"):
        # These stay narrow when every index is stretched to the same box.
        spare = max(0, round(mask.shape[0] * rng.uniform(0.4, 0.7) - mask.shape[1]) // 2)
        mask = np.pad(mask, ((0, 0), (spare, spare)))
    return mask


def _ten(style: Style, rng: Rng) -> Pixels:
    """Card makers squeeze a ten into one index's width, often with a bare stroke for the one."""
    zero = cv2.resize(glyph(style.font.path, "0", style.boldness), (rng.randint(26, 40), 56))
    if rng.happens(0.45):
        one: Pixels = np.full((56, rng.randint(4, 10)), 255, np.uint8)
    else:
        one = cv2.resize(glyph(style.font.path, "1", style.boldness), (rng.randint(14, 26), 56))
    return np.hstack([one, np.zeros((56, rng.randint(2, 9)), np.uint8), zero])


def _slanted(mask: Pixels, slant: float) -> Pixels:
    height, width = mask.shape
    shear = np.array([[1, -slant, slant * height], [0, 1, 0]])
    return cv2.warpAffine(mask, shear, (width + round(slant * height), height))


def _wobbled(mask: Pixels, rng: Rng) -> Pixels:
    """A slightly different cut of the same glyph, standing in for fonts that we lack."""
    mask = np.pad(mask, 3)
    height, width = mask.shape
    y, x = np.mgrid[:height, :width].astype(np.float32)
    reach = rng.uniform(0, 1.7)
    x, y = (axis + reach * rng.clouds(width, height, 3, 3) for axis in (x, y))
    return cv2.remap(mask, x, y, cv2.INTER_LINEAR)
