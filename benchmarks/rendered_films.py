"""Films of legal play with decks that training never sees. As a command, it writes one to a file.

python -m benchmarks.rendered_films match.mp4 --deals 8
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from benchmarks.films import Label
from benchmarks.rendered import unseen_deck
from models.training.render import surfaces
from models.training.render.art import load_art
from models.training.render.camera import propped_view
from models.training.render.footage import Footage
from models.training.render.rng import Rng
from models.training.render.story import Mishap, Story
from scoring import shapes
from scoring.play import laid_out
from scoring.shapes import Runs
from vision.film import Frames
from vision.geometry import Pixels
from vision.opencv_picture import OpenCvPicture
from vision.picture import Picture, Size

DEALS_IN_A_FILM = 4
ELEVATIONS = 30, 70  # Degrees above the table.
MJPEG_FPS = 30  # Such a file states no rate, and Chromium plays it at this one.


def film(
    seed: str,
    mishaps: Sequence[Mishap],
    size: Size = (1920, 1080),
    elevation: float | None = None,
    bearing: float | None = None,
    lettering: str | None = None,
) -> Footage:
    rng, art = Rng(seed), load_art(held_out=True)
    story, style = Story(mishaps, rng), unseen_deck(rng, lettering)
    any_bearing, any_elevation = rng.uniform(0, 180), rng.uniform(*ELEVATIONS)
    view = propped_view(
        any_bearing if bearing is None else bearing, elevation or any_elevation, rng
    )
    view = replace(view, size=size, fill=rng.uniform(0.75, 0.98))
    surface = rng.choice([surfaces.felt, surfaces.wood, surfaces.any_surface])(art, rng)
    return Footage(story, replace(style, picture_aces=False), surface, view, art, rng)


def plots(deals: int, seed: int) -> Iterator[tuple[str, list[Mishap]]]:
    """Each film's seed and mishaps. They take turns, and every other film starts in mid-deal."""
    mishaps = cycle(one for one in Mishap if one is not Mishap.LATE_START)
    for number, done in enumerate(range(0, deals, DEALS_IN_A_FILM)):
        first = [Mishap.LATE_START] * (number % 2)
        count = min(DEALS_IN_A_FILM, deals - done) - len(first)
        yield f"{seed} {number}", [*first, *islice(mishaps, count)]


def labels(story: Story) -> list[Label]:
    tables = [laid_out(deal.played, (0, 0)) for deal in story.deals]
    return [
        {
            "rows": [[*map(str, row)] for row in table.rows],
            "played": [*map(str, deal.played)],
            "total": shapes.points(tuple(card.rank for card in table.cards), Runs.SHEET),
            "what": deal.mishap,
            "done_at": round(deal.done_at, 2),
            "cleared_at": round(deal.cleared_at, 2),
            "seen_from_start": story.is_filmed(deal.began_at),
        }
        for deal, table in zip(story.deals, tables, strict=True)
    ]


def frames(footage: Footage, fps: float) -> Frames:
    """At uneven times. Each is drawn only when it is asked for."""
    rng, time = Rng(footage.story.end), 0.0
    while (time := time + rng.uniform(0.95, 1.25) / fps) < footage.story.end:
        if footage.story.is_filmed(time):
            yield time, partial(_picture, footage, time)


def _picture(footage: Footage, time: float) -> Picture:
    return OpenCvPicture(footage.frame(time))


def write(footage: Footage, path: Path, fps: int) -> None:
    """The film, which is black where nothing was filmed, and its labels beside it as JSON."""
    story, black = footage.story, np.zeros((*footage.size[::-1], 3), np.uint8)
    pixels = (
        cv2.cvtColor(footage.frame(time), cv2.COLOR_RGB2BGR) if story.is_filmed(time) else black
        for time in np.arange(0, story.end, 1 / fps).tolist()
    )
    WRITERS[path.suffix](pixels, path, footage.size, fps)
    entry = {"file": path.name, "kind": "propped", "deals": labels(story)}
    path.with_suffix(".json").write_text(json.dumps({"films": [entry]}), encoding="utf-8")


def _write_mp4(frames: Iterable[Pixels], path: Path, size: Size, fps: int) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, size)
    for frame in frames:
        writer.write(frame)
    writer.release()


def _write_mjpeg(frames: Iterable[Pixels], path: Path, size: Size, fps: int) -> None:
    with path.open("wb") as file:
        for number, frame in enumerate(frames):
            copies = (number + 1) * MJPEG_FPS // fps - number * MJPEG_FPS // fps
            _, jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])
            file.write(jpeg.tobytes() * copies)


def _write_y4m(frames: Iterable[Pixels], path: Path, size: Size, fps: int) -> None:
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{size[0]} H{size[1]} F{fps}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())


WRITERS = {".mp4": _write_mp4, ".mjpeg": _write_mjpeg, ".y4m": _write_y4m}


def main(
    path: Annotated[Path, typer.Argument(help="Ends in .mp4, .mjpeg or .y4m.")],
    deals: Annotated[int, typer.Option(min=1)] = 1,
    mishap: Annotated[list[Mishap] | None, typer.Option(help="For each deal in turn.")] = None,
    seed: int = 0,
    fps: Annotated[int, typer.Option(min=1, max=MJPEG_FPS)] = 10,
    size: tuple[int, int] = (1920, 1080),
    elevation: Annotated[float | None, typer.Option(min=20, max=90, help="In degrees.")] = None,
    bearing: Annotated[float | None, typer.Option(help="0 is a seat, and 90 the end.")] = None,
    lettering: Annotated[str | None, typer.Option(help='Such as "A J Q K".')] = None,
) -> None:
    if path.suffix not in WRITERS:
        raise typer.BadParameter(f"{path} ends in none of {', '.join(WRITERS)}")
    mishaps = [*(mishap or ()), *[Mishap.NONE] * deals][:deals]
    write(film(str(seed), mishaps, size, elevation, bearing, lettering), path, fps)


if __name__ == "__main__":
    typer.run(main)
