import numpy as np
import pytest

from models.training.render import layouts
from models.training.render.camera import View, table_to_picture
from models.training.render.layouts import Spacing
from models.training.render.rng import Rng
from vision.geometry import project, rectangle, turned
from vision.grid import fit_grids

SPACINGS = {
    "tidy": Spacing(),
    "overlapping": Spacing(gap=-0.08, row_gap=-0.05, crookedness=0.02),
    "crooked": Spacing(gap=0.25, row_gap=0.35, crookedness=0.08),
    "wide gap": Spacing(row_gap=1.6),
}
IN_ORDER = list(range(12))


def tables_found(places, rng, view=None, absent=()):
    """For each cell of each table, which of `places` was put there. They go in shuffled."""
    view = view or View(tilt=rng.uniform(0, 50), bearing=rng.spread(15), fill=0.6)
    quads = project(table_to_picture(places, view, rng), np.array(places))
    given = [place for place in rng.sample(range(len(places)), len(places)) if place not in absent]
    grids = fit_grids([turned(quads[place], rng.choice([0, 2])) for place in given])
    return [[None if at is None else given[at] for at in grid.members] for grid in grids]


def cells_found(*arguments, **options):
    (only,) = tables_found(*arguments, **options)
    return only


@pytest.mark.parametrize("spacing", SPACINGS)
def test_rows_are_found_at_any_slant(spacing):
    for rng in map(Rng, range(25)):
        assert cells_found(layouts.grid(2, 6, 1.45, SPACINGS[spacing], rng), rng) == IN_ORDER


@pytest.mark.parametrize("bearing", range(5, 360, 30))
def test_a_turned_table_is_never_mirrored(bearing):
    rng = Rng(bearing)
    places = layouts.grid(2, 6, 1.45, Spacing(), rng)
    assert cells_found(places, rng, View(40, bearing)) in (IN_ORDER, IN_ORDER[::-1])


@pytest.mark.parametrize("absent", [(0,), (3,), (11,), (0, 1), (2, 8), (0, 11), (4, 7)])
def test_missing_cards_leave_their_cells_empty(absent):
    rng = Rng(str(absent))
    found = cells_found(layouts.grid(2, 6, 1.45, Spacing(), rng), rng, absent=absent)
    assert found == [None if cell in absent else cell for cell in IN_ORDER]


@pytest.mark.parametrize("absent", [(0, 6), (5, 11)])
def test_a_missing_end_is_not_guessed_however_tightly_the_photo_is_framed(absent):
    places = layouts.grid(2, 6, 1.45, Spacing(), Rng(0))
    found = tables_found(places, Rng(0), View(fill=0.98), absent)
    assert sorted(table.index(None) for table in found) == [0, 5]


def test_a_stray_card_is_left_out():
    for rng in map(Rng, range(40)):
        places = layouts.grid(2, 6, 1.45, Spacing(), rng)
        assert cells_found([*places, layouts.beside(places, 1, 1.45, rng)], rng) == IN_ORDER


@pytest.mark.parametrize(
    ("rows", "columns", "tables"),
    [(2, 7, 2), (3, 6, 3), (2, 5, 2), (3, 4, 0), (1, 12, 0), (2, 4, 0)],
)
def test_other_layouts_give_no_table_or_several(rows, columns, tables):
    places = [rectangle(1.15 * x, 1.65 * y, 1, 1.45) for y in range(rows) for x in range(columns)]
    assert len(tables_found(places, Rng(0), View(fill=0.35))) == tables
