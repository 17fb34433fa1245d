"""Tables drawn from the decks and fonts that training never sees, one difficulty at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from benchmarks.judging import Cards, Outcome, judge_scene, judge_table
from benchmarks.readers import Reader
from models.training.render import layouts, surfaces
from models.training.render.art import HELD_OUT_LETTERS, Art, load_art
from models.training.render.camera import View
from models.training.render.chance import Chance
from models.training.render.layouts import Spacing
from models.training.render.scenes import Odd, Setting, render
from models.training.render.style import Style, choose_style
from scoring.cards import DECK, Card, Rank
from scoring.table import COLUMNS, ROWS, SIZE
from vision.draw import as_jpeg
from vision.errors import LayoutProblem
from vision.geometry import Pixels, Quad
from vision.letters import ALPHABETS, LETTERED_RANKS

CARD_LENGTH = 1.45
NEVER_SEEN = "letters that were kept out of training"
SERIOUS_RIVAL = 0.1  # An alphabet at least this common, beside the likeliest.


@dataclass(frozen=True)
class Table:
    lettering: str | None = None
    four_indices: bool | None = None
    spacing: Spacing = field(default_factory=Spacing)
    surface: Callable[[Art, Chance], Pixels] | None = None
    tilt: tuple[float, float] = (0, 30)
    fill: tuple[float, float] = (0.7, 0.92)
    beside: tuple[Odd | None, ...] = ()  # `None` is a card like the twelve.
    absent: int = 0  # Each either gone or under a face-down card.
    instead: tuple[Odd, ...] = ()  # In cells, in the place of cards.
    picture_aces: bool = False
    banknotes: int = 0
    mirrored: bool = False
    cut_bytes: int = 0

    def judged(self, group: str, name: str, chance: Chance, reader: Reader) -> Outcome:
        places = layouts.grid(ROWS, COLUMNS, CARD_LENGTH, self.spacing, chance)
        for _ in self.beside:
            places.append(layouts.beside(places, 1, CARD_LENGTH, chance))
        cards: list[int | Odd] = list(chance.sample(range(len(DECK)), len(places)))
        cards[SIZE:] = [odd or card for odd, card in zip(self.beside, cards[SIZE:], strict=True)]
        odd_ones = (*self.instead, *[Odd.BACK] * self.absent)
        for cell, odd in zip(chance.sample(range(SIZE), len(odd_ones)), odd_ones, strict=True):
            cards[cell] = odd
        laid = [at for at, card in enumerate(cards) if card is not Odd.BACK or chance.happens(0.5)]
        setting = self._setting([cards[at] for at in laid], [places[at] for at in laid], chance)
        picture = render(setting, load_art(held_out=True), chance).picture
        jpeg = as_jpeg(picture[:, ::-1] if self.mirrored else picture)
        expected = tuple(None if isinstance(card, Odd) else DECK[card] for card in cards[:SIZE])
        excused = [*_beyond_telling(expected, setting.styles[0]), *[None] * (Odd.SMUDGED in cards)]
        photo = jpeg[: len(jpeg) - self.cut_bytes]
        return judge_table(group, name, photo, expected, reader, excused, self._refusal(expected))

    def _refusal(self, expected: Cards) -> LayoutProblem | None:
        if Odd.FOREIGN in self.instead:
            return LayoutProblem.FOREIGN_SUITS
        lacks_end = any(not any(expected[column::COLUMNS]) for column in (0, COLUMNS - 1))
        return LayoutProblem.END_MISSING if lacks_end else None

    def _setting(self, cards: list[int | Odd], places: list[Quad], chance: Chance) -> Setting:
        art, portrait = load_art(held_out=True), chance.happens(0.25)
        view = View(
            tilt=chance.uniform(*self.tilt),
            bearing=chance.choice([0, 180]) + 90 * portrait + chance.gauss(0, 8),
            roll=chance.gauss(0, 4),
            fill=chance.uniform(*self.fill),
            size=(1500, 2000) if portrait else (2000, 1500),
        )
        lettering = self.lettering
        if lettering == NEVER_SEEN:
            lettering = " ".join(["A", *chance.sample(HELD_OUT_LETTERS, 3)])
        style = choose_style(art, chance, lettering, self.four_indices)
        if style.index_of(Rank.QUEEN) == "K":
            # A Greek queen without its jack cannot be told from a king: the model card says so.
            style = replace(style, lettering=("A", "J", "Q", "K"))
        return Setting(
            cards=cards,
            places=places,
            styles=[replace(style, misleading=False, picture_aces=self.picture_aces)] * len(cards),
            surface=(self.surface or chance.choice([surfaces.felt, surfaces.wood]))(art, chance),
            view=view,
            harshness=0.5,
            decoys=chance.randint(1, 2),
            banknotes=self.banknotes,
        )


@dataclass(frozen=True)
class Scene(Table):
    """Cards in no table: heaps, or else the whole deck with its jokers and a back."""

    heaps: int = 0

    def judged(self, group: str, name: str, chance: Chance, reader: Reader) -> Outcome:
        cards: list[int | Odd] = list(chance.sample(range(len(DECK)), len(DECK)))
        if self.heaps:
            places = layouts.piles(self.heaps, CARD_LENGTH, chance)
        else:
            places = layouts.grid(5, 11, CARD_LENGTH, self.spacing, chance)
            cards += [Odd.JOKER, Odd.JOKER, Odd.BACK]
        setting = replace(self._setting(cards[: len(places)], places, chance), in_order=True)
        scene = render(setting, load_art(held_out=True), chance)
        laid = [
            (DECK[card], seen.in_view == 1)
            for card, seen in zip(setting.cards, scene.cards, strict=True)
            if not isinstance(card, Odd)
        ]
        free, covered = (
            [card for card, is_free in laid if is_free == way] for way in (True, False)
        )
        excused = _beyond_telling(free, setting.styles[0])
        return judge_scene(group, name, as_jpeg(scene.picture), free, reader, covered, excused)


def _beyond_telling(cards: Sequence[Card | None], style: Style) -> list[Card]:
    """Those whose letter could mean another rank, even to somebody who sees all the letters."""
    lettered = {
        card: style.index_of(card.rank) for card in cards if card and card.rank in LETTERED_RANKS
    }
    fitting = [
        alphabet
        for alphabet in ALPHABETS.values()
        if set(lettered.values()) <= {*alphabet.aces, *alphabet.courts}
    ]
    likeliest = max((alphabet.share for alphabet in fitting), default=0)
    rivals = [alphabet for alphabet in fitting if alphabet.share > likeliest * SERIOUS_RIVAL]
    return [
        card
        for card, letter in lettered.items()
        if letter in HELD_OUT_LETTERS or not all(one.has(letter, card.rank) for one in rivals)
    ]


CASES = {
    "2 indices": Table("A J Q K", four_indices=False),
    "4 indices": Table("A J Q K", four_indices=True),
    "B D K": Table("A B D K"),
    "B V H": Table("A B V H"),
    "Kn D K, ace E": Table("E Kn D K"),
    "V D R, ace 1": Table("1 V D R"),
    "W D K": Table("A W D K"),
    "В Д К, ace Т": Table("T B Д K"),
    "letters never seen": Table(NEVER_SEEN),
    "picture aces": Table("A B V H", picture_aces=True),
    "touching": Table(spacing=Spacing(gap=0, row_gap=0, crookedness=0.01)),
    "overlapping": Table(spacing=Spacing(gap=-0.07, row_gap=-0.05, crookedness=0.02)),
    "crooked rows": Table(spacing=Spacing(gap=0.25, row_gap=0.35, crookedness=0.08)),
    "wide gap": Table(spacing=Spacing(row_gap=1.6)),
    "row upside down": Table(spacing=Spacing(upside_down=1)),
    "white cloth": Table(surface=surfaces.white_cloth),
    "patterned cloth": Table(surface=surfaces.patterned_cloth),
    "dark mat, banknotes": Table(surface=surfaces.dark_mat, banknotes=2, absent=1),
    "a third of the frame": Table(fill=(0.33, 0.36)),
    "steep slant": Table(tilt=(42, 50)),
    "mirror image": Table(mirrored=True),
    "no end marker": Table(cut_bytes=2),
    "stray card": Table(beside=(None,)),
    "jokers in and beside": Table(beside=(Odd.JOKER,), instead=(Odd.JOKER,)),
    "one missing": Table(absent=1),
    "two missing": Table(absent=2),
    "one blurred": Table(instead=(Odd.SMUDGED,)),
    "other suits": Table(instead=(Odd.FOREIGN,) * SIZE),
    "no table: one on another": Scene(heaps=3),
    "no table: whole deck": Scene(fill=(0.9, 0.97), tilt=(0, 15)),
}
