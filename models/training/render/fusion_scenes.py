"""The scenes to which the fusion model is fitted."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from models.training.render import layouts
from models.training.render.art import HELD_OUT_LETTERS, Art
from models.training.render.camera import out_of_focus, overexposed, propped_view, underexposed
from models.training.render.layouts import Spacing
from models.training.render.rng import Rng
from models.training.render.scenes import SHARP_PICTURE, Setting, any_card, random_setting
from models.training.render.style import Style, choose_style, without_indices
from scoring.table import COLUMNS, ROWS

# No network has learned these, and they look much like letters or numbers that it has.
UNTAUGHT_LETTERS = "OØŁĦŊŒ"


def fusion_setting(art: Art, rng: Rng) -> Setting:
    """A training picture, or a table that may be tight or filmed from low down; with mishaps."""
    setting = random_setting(art, rng)
    if rng.happens(0.55):
        tight = Spacing(-rng.uniform(0, 0.1), -rng.uniform(0, 0.08), crookedness=0.02)
        spacing = tight if rng.happens(0.4) else layouts.any_spacing(rng)
        places = layouts.grid(ROWS, COLUMNS, rng.triangular(1.33, 1.7, 1.4), spacing, rng)
        cards = [any_card(art, rng) for _ in places]
        setting = replace(setting, cards=cards, places=places, in_order=False, harshness=0.5)
        setting = replace(setting, view=replace(setting.view, size=SHARP_PICTURE))
        if rng.happens(0.5):
            view = propped_view(rng.uniform(0, 180), rng.uniform(25, 50), rng)
            setting = replace(setting, view=view, is_filmed=True)
    spots = np.array(setting.places).mean(1)
    return replace(
        setting,
        styles=[_style(art, style, rng) for style, _ in zip(cycle(setting.styles), spots)],
        hands=tuple(
            spots[rng.randrange(len(spots))] + rng.normal(2)
            for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 2]))
        ),
        moving=tuple(card for card in range(len(spots)) if rng.happens(0.025)),
        mishap=rng.choices([None, out_of_focus, overexposed, underexposed], [94, 2, 3, 1])[0],
    )


def _style(art: Art, style: Style, rng: Rng) -> Style:
    if rng.happens(0.08):
        letters = HELD_OUT_LETTERS if art.held_out else UNTAUGHT_LETTERS
        style = choose_style(art, rng, " ".join(["A", *rng.sample(letters, 3)]))
    elif rng.happens(0.025):
        style = without_indices(style)
    return replace(style, misleading=not art.held_out)
