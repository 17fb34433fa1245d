"""The renderer's raw material, all from Debian packages: decks, fonts and photographs."""

import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from vision.geometry import Pixels

FACE_WIDTH, FACE_HEIGHT = 200, 288
SUIT_SYMBOLS = "♣♦♥♠"  # The order of a sheet's rows, and of the reader's classes.
PACKAGE_LIST = Path(__file__).with_name("debian-packages.txt")
DECK_FOLDER = Path("/usr/share/aisleriot/cards")

# The package's other decks repeat these, have odd suits, or lack an index on their courts.
TRAINING_DECKS = (
    "ancient_french anglo anglo_modern anglo_poker atlasnye bellot berlin dondorf gnomangelo "
    "lattmann neoclassical orell ornamental paris tango tarocco Атласные"
).split()
HELD_OUT_DECKS = ["rheinland", "slavic_costumes", "tigullio"]
HELD_OUT_FONTS = {
    "fonts-paratype",
    "fonts-open-sans",
    "fonts-crosextra-caladea",
    "fonts-sil-charis",
}
UNLIKE_AN_INDEX = (
    "italic oblique slant hairline thin extralight math symbol dingbat d050 z003 chorus initials "
    "_k. _i. keyboard smallcaps"
).split()


class MissingArtError(RuntimeError):
    """A Debian package that the renderer draws on is not installed."""


@dataclass(frozen=True)
class Font:
    path: Path
    characters: frozenset[str]


@dataclass(frozen=True)
class Art:
    decks: list[Pixels]  # Each 5 × 13 faces: four suits, then two jokers and a back.
    fonts: list[list[Font]]  # By package, so that a family with many weights does not dominate.
    pips: list[list[Pixels]]  # Ink masks, by suit.
    photographs: list[Pixels]
    held_out: bool


@cache
def load_art(held_out: bool = False) -> Art:
    """The training art, or the decks and fonts that training never sees."""
    packages = PACKAGE_LIST.read_text(encoding="utf-8").split()
    files = {package: _files_of(package) for package in packages}
    decks = [_rasterise(name) for name in (HELD_OUT_DECKS if held_out else TRAINING_DECKS)]
    fonts = [
        [_font(path) for path in files[package] if _is_index_font(path)]
        for package in packages
        if package.startswith("fonts-") and (package in HELD_OUT_FONTS) == held_out
    ]
    pips = [
        [_middle_pip(deck[suit, 2]) for deck in decks] + _font_pips(fonts, symbol)
        for suit, symbol in enumerate(SUIT_SYMBOLS)
    ]
    photographs = [
        np.asarray(Image.open(path).convert("RGB").resize((1024, 768)))
        for path in files["mate-backgrounds"]
        if path.parent.name == "nature" or path.name == "Elephants.jpg"
    ]
    return Art(decks, fonts, pips, photographs, held_out)


@cache
def glyph(font: Path, text: str, boldness: int = 0) -> Pixels:
    """The ink of `text`, cut to its edges."""
    canvas = Image.new("L", (90 * len(text) + 60, 160))
    face = ImageFont.truetype(font, 72)
    ImageDraw.Draw(canvas).text((30, 20), text, 255, face, stroke_width=boldness)
    return np.asarray(canvas.crop(canvas.getbbox()))


def _files_of(package: str) -> list[Path]:
    advice = f"install the Debian packages named in {PACKAGE_LIST}"
    try:
        listing = subprocess.check_output(
            ["dpkg", "-L", package], text=True, stderr=subprocess.PIPE
        )
    except (OSError, subprocess.CalledProcessError) as error:
        raise MissingArtError(f"{package} is missing: {advice}") from error
    return sorted(Path(line) for line in listing.splitlines())


def _is_index_font(path: Path) -> bool:
    name = path.name.lower()
    return path.suffix in {".ttf", ".otf"} and not any(word in name for word in UNLIKE_AN_INDEX)


def _font(path: Path) -> Font:
    with TTFont(path, lazy=True) as font:
        return Font(path, frozenset(map(chr, font.getBestCmap())))


def _font_pips(fonts: list[list[Font]], symbol: str) -> list[Pixels]:
    masks = [glyph(family[0].path, symbol) for family in fonts if symbol in family[0].characters]
    # Some fonts draw the red suits as outlines.
    return [mask for mask in masks if mask.mean() > 100]


def _rasterise(deck: str) -> Pixels:
    size = ["-w", str(13 * FACE_WIDTH), "-h", str(5 * FACE_HEIGHT)]
    png = subprocess.check_output(
        ["rsvg-convert", *size, "-b", "white", DECK_FOLDER / f"{deck}.svgz"]
    )
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR_RGB))
    faces = sheet.reshape(5, FACE_HEIGHT, 13, FACE_WIDTH, 3).swapaxes(1, 2)
    paper = np.median(faces[0, 1], axis=(0, 1))
    faces = np.clip(faces * (255 / paper), 0, 255).astype(np.uint8)
    # Screen cards have a drawn outline, which printed ones lack.
    printed = np.zeros((FACE_HEIGHT, FACE_WIDTH), np.uint8)
    printed[5:-5, 5:-5] = 1
    for rows in (np.s_[:8], np.s_[-8:]):
        printed[rows, :10] = printed[rows, -10:] = 0
    faces[:, :, printed == 0] = 255
    return np.ascontiguousarray(faces)


def _middle_pip(three: Pixels) -> Pixels:
    ink = 255 - three[:, :, 1]
    _, blobs, boxes, _ = cv2.connectedComponentsWithStats((ink > 90).astype(np.uint8))
    middle = blobs[FACE_HEIGHT // 2 - 12 : FACE_HEIGHT // 2 + 12, 85:115]
    x, y, width, height, _ = boxes[np.bincount(middle[middle > 0]).argmax()]
    mask = ink[y : y + height, x : x + width]
    return np.asarray(np.clip(mask * (255 / np.percentile(mask, 80)), 0, 255), np.uint8)
