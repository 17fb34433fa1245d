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
TRAINING_DECKS = {
    **dict.fromkeys("anglo anglo_modern anglo_poker atlasnye bellot dondorf".split(), "A J Q K"),
    **dict.fromkeys("gnomangelo neoclassical orell ornamental paris tango".split(), "A J Q K"),
    **dict.fromkeys(["berlin", "lattmann"], "A B D K"),
    "ancient_french": "1 V D R",
    "tarocco": "A F D R",
    "Атласные": "T B Д K",
}
HELD_OUT_DECKS = {"rheinland": "A B D K", "slavic_costumes": "T B Д K", "tigullio": "A J Q K"}
SWISS_DECK = "swiss-xvii"
EMOJI_PACKAGE = "fonts-noto-color-emoji"
# Plants, food, pastimes and animals; then a bell, a sword, a coin and a vase.
THINGS = [*range(0x1F330, 0x1F380), *range(0x1F3A0, 0x1F3C7), *range(0x1F400, 0x1F430)]
THINGS += [0x1F514, 0x1F5E1, 0x1FA99, 0x1F3FA]
BUILDINGS = [*range(0x1F3D4, 0x1F3F1), *range(0x1F5FB, 0x1F5FE), 0x26EA, 0x1F54C, 0x26F5]
HELD_OUT_FONTS = {
    "fonts-paratype",
    "fonts-open-sans",
    "fonts-crosextra-caladea",
    "fonts-sil-charis",
}
HELD_OUT_LETTERS = "NZПЖΩФ"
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
class Deck:
    faces: Pixels  # 5 × 13: four suits, then two jokers and a back.
    lettering: tuple[str, ...]  # Of ace, jack, queen and king.


@dataclass(frozen=True)
class Art:
    decks: list[Deck]
    swiss: Pixels  # Faces with acorns, bells, roses and shields.
    fonts: list[list[Font]]  # By package, so that a family with many weights does not dominate.
    pips: list[list[Pixels]]  # Ink masks, by suit.
    photographs: list[Pixels]
    things: list[Pixels]  # Coloured drawings, RGBA.
    buildings: list[Pixels]
    held_out: bool

    @property
    def freehand(self) -> bool:
        """Whether to draw what `freehand.py` and `made_up_letters.py` invent, too."""
        return not self.held_out


@cache
def load_art(held_out: bool = False) -> Art:
    """The training art, or the decks and fonts that training never sees."""
    packages = PACKAGE_LIST.read_text(encoding="utf-8").split()
    files = {package: _files_of(package) for package in packages}
    (emoji,) = (path for path in files.pop(EMOJI_PACKAGE) if path.suffix == ".ttf")
    decks = [
        Deck(_rasterise(name), tuple(lettering.split()))
        for name, lettering in (HELD_OUT_DECKS if held_out else TRAINING_DECKS).items()
    ]
    fonts = [
        [_font(path) for path in files[package] if _is_index_font(path)]
        for package in files
        if package.startswith("fonts-") and (package in HELD_OUT_FONTS) == held_out
    ]
    pips = [
        [_middle_pip(deck.faces[suit, 2]) for deck in decks] + _font_pips(fonts, symbol)
        for suit, symbol in enumerate(SUIT_SYMBOLS)
    ]
    photographs = [
        np.asarray(Image.open(path).convert("RGB").resize((1024, 768)))
        for path in files["mate-backgrounds"]
        if path.parent.name == "nature" or path.name == "Elephants.jpg"
    ]
    things, buildings = (
        [_drawing(emoji, chr(code)) for code in codes if (code % 5 == 0) == held_out]
        for codes in (THINGS, BUILDINGS)
    )
    swiss = _rasterise(SWISS_DECK)
    return Art(decks, swiss, fonts, pips, photographs, things, buildings, held_out)


@cache
def glyph(font: Path, text: str, boldness: int = 0) -> Pixels:
    """The ink of `text`, cut to its edges."""
    canvas = Image.new("L", (90 * len(text) + 60, 160))
    face = ImageFont.truetype(font, 72)
    ImageDraw.Draw(canvas).text((30, 20), text, 255, face, stroke_width=boldness)
    return np.asarray(canvas.crop(canvas.getbbox()))


def _drawing(font: Path, character: str) -> Pixels:
    canvas = Image.new("RGBA", (160, 160))
    face = ImageFont.truetype(font, 109)  # The one size that its bitmaps have.
    ImageDraw.Draw(canvas).text((0, 0), character, font=face, embedded_color=True)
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
