"""Tables drawn from the decks and fonts that training never sees, one difficulty at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from benchmarks.judging import Cards
from models.training.render import layouts, surfaces
from models.training.render.art import Art, load_art
from models.training.render.camera import View
from models.training.render.chance import Chance
from models.training.render.layouts import Spacing
from models.training.render.scenes import Setting, render
from models.training.render.style import choose_style
from scoring.cards import DECK
from scoring.table import COLUMNS, ROWS, SIZE
from vision.draw import as_jpeg
from vision.geometry import Pixels

CARD_LENGTH = 1.45


@dataclass(frozen=True)
class Case:
    lettering: str | None = None
    four_indices: bool | None = None
    spacing: Spacing = field(default_factory=Spacing)
    surface: Callable[[Art, Chance], Pixels] | None = None
    tilt: tuple[float, float] = (0, 30)
    fill: tuple[float, float] = (0.7, 0.92)
    stray: bool = False
    absent: int = 0  # Each either gone or under a face-down card.


CASES = {
    "2 indices": Case("AJQK", four_indices=False),
    "4 indices": Case("AJQK", four_indices=True),
    "B D K": Case("ABDK"),
    "V D R, ace 1": Case("1VDR"),
    "В Д К, ace Т": Case("ТВДК"),
    "touching": Case(spacing=Spacing(gap=0, row_gap=0, crookedness=0.01)),
    "overlapping": Case(spacing=Spacing(gap=-0.07, row_gap=-0.05, crookedness=0.02)),
    "crooked rows": Case(spacing=Spacing(gap=0.25, row_gap=0.35, crookedness=0.08)),
    "wide gap": Case(spacing=Spacing(row_gap=1.6)),
    "row upside down": Case(spacing=Spacing(upside_down=1)),
    "white cloth": Case(surface=surfaces.white_cloth),
    "patterned cloth": Case(surface=surfaces.patterned_cloth),
    "a third of the frame": Case(fill=(0.33, 0.36)),
    "steep slant": Case(tilt=(42, 50)),
    "stray card": Case(stray=True),
    "one missing": Case(absent=1),
    "two missing": Case(absent=2),
}


def rendered_table(case: Case, chance: Chance) -> tuple[bytes, Cards]:
    """A JPEG, and the cards that can be seen in it."""
    art = load_art(held_out=True)
    places = layouts.grid(ROWS, COLUMNS, CARD_LENGTH, case.spacing, chance)
    if case.stray:
        places.append(layouts.beside(places, 1, CARD_LENGTH, chance))
    cards: list[int | None] = list(chance.sample(range(len(DECK)), len(places)))
    for cell in chance.sample(range(SIZE), case.absent):
        cards[cell] = None
    laid = [index for index, card in enumerate(cards) if card is not None or chance.happens(0.5)]
    portrait = chance.happens(0.25)
    view = View(
        tilt=chance.uniform(*case.tilt),
        bearing=chance.choice([0, 180]) + 90 * portrait + chance.gauss(0, 8),
        roll=chance.gauss(0, 4),
        fill=chance.uniform(*case.fill),
        size=(1500, 2000) if portrait else (2000, 1500),
    )
    style = choose_style(art, chance, case.lettering, case.four_indices)
    setting = Setting(
        cards=[cards[index] for index in laid],
        places=[places[index] for index in laid],
        styles=[replace(style, misleading=False)] * len(laid),
        surface=(case.surface or chance.choice([surfaces.felt, surfaces.wood]))(art, chance),
        view=view,
        harshness=0.5,
        decoys=chance.randint(1, 2),
    )
    expected = tuple(None if card is None else DECK[card] for card in cards[:SIZE])
    return as_jpeg(render(setting, art, chance).picture), expected
