"""Draws the example photo of the app: `python -m models.training.example FILE`."""

from dataclasses import replace
from pathlib import Path

import typer

from models.training.render import layouts, surfaces
from models.training.render.art import load_art
from models.training.render.camera import View
from models.training.render.rng import Rng
from models.training.render.scenes import Setting, render
from models.training.render.style import choose_style
from scoring.cards import DECK
from scoring.notation import WORKED_EXAMPLE
from scoring.table import COLUMNS, ROWS
from vision.draw import as_jpeg


def draw_example(target: Path, seed: int = 11) -> None:
    art, rng = load_art(held_out=True), Rng(seed)
    style = replace(
        choose_style(art, rng, "A J Q K", four_indices=False),
        misleading=False,
        picture_aces=False,
    )
    places = layouts.grid(ROWS, COLUMNS, 1.45, layouts.Spacing(crookedness=0.025), rng)
    setting = Setting(
        cards=[DECK.index(card) for card in WORKED_EXAMPLE.cards],
        places=places,
        styles=[style] * len(places),
        surface=surfaces.wood(art, rng),
        view=View(tilt=22, bearing=2, fill=0.88, size=(2000, 1500)),
        harshness=0.15,
        decoys=0,
    )
    target.write_bytes(as_jpeg(render(setting, art, rng).picture, quality=80))


if __name__ == "__main__":
    typer.run(draw_example)
