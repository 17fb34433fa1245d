"""The scenes to which the fusion model is fitted."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from models.training.render import layouts
from models.training.render.art import HELD_OUT_LETTERS, Art
from models.training.render.camera import propped_view
from models.training.render.chance import Chance
from models.training.render.scenes import Setting, any_card, random_setting
from models.training.render.style import Style, choose_style
from scoring.table import COLUMNS, ROWS

# No network has learned these, and they look much like letters or numbers that it has.
UNTAUGHT_LETTERS = "OØŁĦŊŒ"


def fusion_setting(art: Art, chance: Chance) -> Setting:
    """A training picture, or a table filmed from low down; with hands and moving cards."""
    setting = random_setting(art, chance)
    if chance.happens(0.4):
        length = chance.triangular(1.33, 1.7, 1.4)
        places = layouts.grid(ROWS, COLUMNS, length, layouts.any_spacing(chance), chance)
        cards = [any_card(art, chance) for _ in places]
        view = propped_view(chance.uniform(0, 180), chance.uniform(25, 50), chance)
        setting = replace(setting, cards=cards, places=places, view=view)
        setting = replace(setting, is_filmed=True, in_order=False, harshness=0.5)
    spots = np.array(setting.places).mean(1)
    return replace(
        setting,
        styles=[_style(art, style, chance) for style, _ in zip(cycle(setting.styles), spots)],
        hands=tuple(
            spots[chance.randrange(len(spots))] + chance.normal(2)
            for _ in range(chance.choice([0, 0, 0, 0, 0, 1, 2]))
        ),
        moving=tuple(card for card in range(len(spots)) if chance.happens(0.025)),
    )


def _style(art: Art, style: Style, chance: Chance) -> Style:
    if chance.happens(0.08):
        letters = HELD_OUT_LETTERS if art.held_out else UNTAUGHT_LETTERS
        style = choose_style(art, chance, " ".join(["A", *chance.sample(letters, 3)]))
    return replace(style, misleading=not art.held_out)
