from pathlib import Path

import pytest

from serpentina.terminal.arguments import Input, tables_and_photos
from tests.tables import EXAMPLE, EXAMPLE_CARDS

FILES = [
    *("night/IMG_10.jpg", "night/img_9.JPG", "night/IMG_11.heic", "night/older/1.png"),
    *("night/notes.txt", "night/._IMG_10.jpg", "night/.thumbnails/2.jpg", "night/album.jpg/3.txt"),
    *("a[1].jpg", "a1.jpg", "a2.jpg", "trip [2]/b.webp", "scan"),
]
NIGHT = ["night/img_9.JPG", "night/IMG_10.jpg", "night/IMG_11.heic"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in map(Path, FILES):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()


@pytest.mark.parametrize(
    ("argument", "photos"),
    [
        ("night", NIGHT),
        ("night/", NIGHT),
        ("nig*", NIGHT),
        ("night/**", [*NIGHT, "night/older/1.png"]),
        ("night/IMG_1?.jpg", ["night/IMG_10.jpg"]),
        ("a[1].jpg", ["a[1].jpg"]),
        ("a[2-5].jpg", ["a2.jpg"]),
        ("trip [2]", ["trip [2]/b.webp"]),
        ("trip [2]/*.webp", ["trip [2]/b.webp"]),
        ("scan", ["scan"]),
        ("absent.JPG", ["absent.JPG"]),
    ],
)
def test_the_photos_that_an_argument_names(argument, photos):
    assert tables_and_photos([argument]) == [Input(str(Path(one)), True) for one in photos]


def test_a_folder_that_cannot_be_listed_is_not_called_empty(monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "Permission denied", str(folder))

    monkeypatch.setattr(Path, "iterdir", refuse)
    (given,) = tables_and_photos(["night"])
    assert str(given.error) == "unreadable_file path=night reason=Permission denied"


def test_words_are_joined_but_not_with_paths_or_whole_tables():
    compact = ",".join(EXAMPLE_CARDS)
    inputs = tables_and_photos(["scan", *EXAMPLE.split(), *[compact] * 6, "5H", "JD"])
    assert [given.text for given in inputs] == ["scan", EXAMPLE, *[compact] * 6, "5H", "JD"]
