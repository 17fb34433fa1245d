"""Tables drawn from the decks and fonts that training never sees, one difficulty at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from benchmarks.judging import Cards, Outcome, judge_scene, judge_table
from models.training.render import layouts, surfaces
from models.training.render.art import HELD_OUT_LETTERS, Art, load_art
from models.training.render.camera import (
    View,
    out_of_focus,
    overexposed,
    propped_view,
    underexposed,
)
from models.training.render.layouts import CARD_LENGTH, Spacing
from models.training.render.rng import Rng
from models.training.render.scenes import OtherFace, Setting, render
from models.training.render.style import Style, choose_style, without_indices
from scoring.cards import DECK, Card, Rank
from scoring.table import COLUMNS, ROWS, SIZE
from vision.draw import as_jpeg, reduced
from vision.errors import LayoutProblem
from vision.geometry import Pixels, Quad
from vision.letters import ALPHABETS, LETTERED_RANKS

Trial = partial[Outcome]  # A photo with its label. It still takes a group, a name and a reader.


LOW_ELEVATIONS = 30, 45  # Degrees above the table.
NEVER_SEEN = "letters that were kept out of training"
SERIOUS_RIVAL = 0.1  # An alphabet at least this common, beside the likeliest.


@dataclass(frozen=True)
class Table:
    lettering: str | None = None
    four_indices: bool | None = None
    spacing: Spacing = field(default_factory=Spacing)
    surface: Callable[[Art, Rng], Pixels] | None = None
    tilt: tuple[float, float] = (0, 30)
    fill: tuple[float, float] = (0.7, 0.92)
    beside: tuple[OtherFace | None, ...] = ()  # `None` is a card like the twelve.
    absent: int = 0  # Each either gone or under a face-down card.
    instead: tuple[OtherFace, ...] = ()  # In cells, in the place of cards.
    picture_aces: bool = False
    banknotes: int = 0
    mirrored: bool = False
    cut_bytes: int = 0
    bearing: tuple[float, float] | None = None  # Of a propped phone, which films from low down.
    mishap: Callable[[Pixels, Rng], Pixels] | None = None
    cause: LayoutProblem | None = None  # With which the photo may rightly be refused.

    def drawn(self, rng: Rng) -> Trial:
        places = layouts.grid(ROWS, COLUMNS, CARD_LENGTH, self.spacing, rng)
        for _ in self.beside:
            places.append(layouts.beside(places, 1, CARD_LENGTH, rng))
        cards: list[int | OtherFace] = list(rng.sample(range(len(DECK)), len(places)))
        cards[SIZE:] = [odd or card for odd, card in zip(self.beside, cards[SIZE:], strict=True)]
        odd_ones = (*self.instead, *[OtherFace.BACK] * self.absent)
        for cell, odd in zip(rng.sample(range(SIZE), len(odd_ones)), odd_ones, strict=True):
            cards[cell] = odd
        laid = [
            at for at, card in enumerate(cards) if card is not OtherFace.BACK or rng.happens(0.5)
        ]
        setting = self._setting([cards[at] for at in laid], [places[at] for at in laid], rng)
        if self.cause is LayoutProblem.CARD_TWICE:
            first, second = rng.sample(range(SIZE), 2)
            setting.cards[second] = cards[second] = cards[first]
        scene = render(setting, load_art(held_out=True), rng)
        picture = scene.picture
        if self.cause is LayoutProblem.CUT_OFF_LEFT:
            left, right = np.sort([card.quad[:, 0] for card in scene.cards], axis=None)[[0, 7]]
            picture = picture[:, round(left + (right - left) * rng.uniform(0.55, 0.75)) :]
        jpeg = as_jpeg(picture[:, ::-1] if self.mirrored else picture)
        expected = tuple(
            None if isinstance(card, OtherFace) else DECK[card] for card in cards[:SIZE]
        )
        excused = [
            *_beyond_telling(expected, setting.styles[0]),
            *[None] * (OtherFace.SMUDGED in cards),
        ]
        excused += filter(None, expected if self.cause else ())
        photo = jpeg[: len(jpeg) - self.cut_bytes]
        refusal = self._refusal(expected)
        return partial(
            judge_table, source=photo, expected=expected, excused=excused, refusal=refusal
        )

    def _refusal(self, expected: Cards) -> LayoutProblem | None:
        lacks_end = any(not any(expected[column::COLUMNS]) for column in (0, COLUMNS - 1))
        return self.cause or (LayoutProblem.END_MISSING if lacks_end else None)

    def _setting(self, cards: list[int | OtherFace], places: list[Quad], rng: Rng) -> Setting:
        art = load_art(held_out=True)
        portrait = rng.happens(0.25) and self.cause is not LayoutProblem.CUT_OFF_LEFT
        view = View(
            tilt=rng.uniform(*self.tilt),
            bearing=rng.choice([0, 180]) + 90 * portrait + rng.gauss(0, 8),
            roll=rng.gauss(0, 4),
            fill=rng.uniform(*self.fill),
            size=(1500, 2000) if portrait else (2000, 1500),
        )
        if self.bearing:
            bearing = rng.uniform(*self.bearing) * rng.choice([1, -1])
            view = propped_view(bearing, rng.uniform(*LOW_ELEVATIONS), rng)
        lettering = self.lettering
        if lettering == NEVER_SEEN:
            lettering = " ".join(["A", *rng.sample(HELD_OUT_LETTERS, 3)])
        style = unseen_deck(rng, lettering, self.four_indices)
        if self.cause is LayoutProblem.UNKNOWN_DESIGN:
            style = without_indices(style)
        return Setting(
            cards=cards,
            places=places,
            styles=[replace(style, picture_aces=self.picture_aces)] * len(cards),
            surface=(self.surface or rng.choice([surfaces.felt, surfaces.wood]))(art, rng),
            view=view,
            harshness=0.5,
            decoys=rng.randint(1, 2),
            banknotes=self.banknotes,
            is_filmed=bool(self.bearing),
            mishap=self.mishap,
        )


@dataclass(frozen=True)
class Scene(Table):
    """Cards in no table: heaps, or else the whole deck with its jokers and a back."""

    heaps: int = 0

    def drawn(self, rng: Rng) -> Trial:
        cards: list[int | OtherFace] = list(rng.sample(range(len(DECK)), len(DECK)))
        if self.heaps:
            places = layouts.piles(self.heaps, CARD_LENGTH, rng)
        else:
            places = layouts.grid(5, 11, CARD_LENGTH, self.spacing, rng)
            cards += [OtherFace.JOKER, OtherFace.JOKER, OtherFace.BACK]
        setting = replace(self._setting(cards[: len(places)], places, rng), in_order=True)
        scene = render(setting, load_art(held_out=True), rng)
        laid = [
            (DECK[card], seen.in_view == 1)
            for card, seen in zip(setting.cards, scene.cards, strict=True)
            if not isinstance(card, OtherFace)
        ]
        free, covered = (
            [card for card, is_free in laid if is_free == way] for way in (True, False)
        )
        excused = _beyond_telling(free, setting.styles[0])
        photo = as_jpeg(scene.picture)
        return partial(judge_scene, source=photo, expected=free, covered=covered, excused=excused)


def unseen_deck(rng: Rng, lettering: str | None = None, four_indices: bool | None = None) -> Style:
    style = choose_style(load_art(held_out=True), rng, lettering, four_indices)
    if not lettering and style.index_of(Rank.QUEEN) == "K":  # Greek has a row of its own.
        style = replace(style, lettering=("A", "J", "Q", "K"))
    return replace(style, misleading=False)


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


def _shrunk(picture: Pixels, rng: Rng) -> Pixels:
    return reduced(picture, rng.randint(400, 600))


CASES = {
    "2 indices": Table("A J Q K", four_indices=False),
    "4 indices": Table("A J Q K", four_indices=True),
    "B D K": Table("A B D K"),
    "B V H": Table("A B V H"),
    "Kn D K, ace E": Table("E Kn D K"),
    "V D R, ace 1": Table("1 V D R"),
    "W D K": Table("A W D K"),
    "В Д К, ace Т": Table("T B Д K"),
    "Θ Κ Β": Table("A Θ K B"),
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
    "low, from a seat": Table(bearing=(0, 15)),
    "low, from a corner": Table(bearing=(25, 65)),
    "low, from the end": Table(bearing=(75, 90)),
    "mirror image": Table(mirrored=True),
    "no end marker": Table(cut_bytes=2),
    "stray card": Table(beside=(None,)),
    "jokers in and beside": Table(beside=(OtherFace.JOKER,), instead=(OtherFace.JOKER,)),
    "one missing": Table(absent=1),
    "two missing": Table(absent=2),
    "one blurred": Table(instead=(OtherFace.SMUDGED,)),
    "other suits": Table(instead=(OtherFace.FOREIGN,) * SIZE, cause=LayoutProblem.FOREIGN_SUITS),
    "fault: no indices": Table(cause=LayoutProblem.UNKNOWN_DESIGN),
    "fault: one card twice": Table(cause=LayoutProblem.CARD_TWICE),
    "fault: out of focus": Table(mishap=out_of_focus, cause=LayoutProblem.BLURRED),
    "fault: too bright": Table(mishap=overexposed, cause=LayoutProblem.TOO_BRIGHT),
    "fault: too dark": Table(mishap=underexposed, cause=LayoutProblem.TOO_DARK),
    "fault: too far": Table(fill=(0.3, 0.45), mishap=_shrunk, cause=LayoutProblem.TOO_FAR),
    "fault: cut off": Table(cause=LayoutProblem.CUT_OFF_LEFT),
    "fault: no cards": Table(absent=SIZE, banknotes=2, cause=LayoutProblem.NO_CARDS),
    "no table: one on another": Scene(heaps=3),
    "no table: whole deck": Scene(fill=(0.9, 0.97), tilt=(0, 15)),
}


def trials(count: int, seed: int) -> Iterator[Trial]:
    """`count` of each case. They only lack a reader."""
    for name, case in CASES.items():
        for number in range(count):
            trial = case.drawn(Rng(f"{seed} {name} {number}"))
            yield partial(trial, f"rendered: {name}", str(number))
