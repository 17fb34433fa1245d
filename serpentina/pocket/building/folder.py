"""The folder that the site goes to. A list there says which files are the site's own."""

from collections.abc import Collection
from pathlib import Path

from scoring.errors import InputError
from serpentina.pocket.building.files import Files, write_all
from serpentina.pocket.errors import PocketProblem

LIST = ".serpentina-pocket"


def check(folder: Path, names: Collection[str] = ()) -> None:
    """In a folder of ours, others' files may stay, such as a CNAME. But not under these names."""
    if (folder / LIST).is_file():
        foreign = [name for name in {*names} - _own(folder) if (folder / name).exists()]
    else:
        foreign = [file.name for file in folder.iterdir()] if folder.exists() else []
    if foreign:
        raise InputError(PocketProblem.FOREIGN_FOLDER, path=folder, name=min(foreign))


def fill(folder: Path, files: Files) -> None:
    check(folder, files)
    former = _own(folder)
    _claim(folder, former | {*files})  # First, so that an interrupted build can be run again.
    write_all(folder, files)
    for file in folder.rglob("*"):
        if file.relative_to(folder).as_posix() in former - {*files}:
            file.unlink()
    _claim(folder, {*files})


def _own(folder: Path) -> set[str]:
    file = folder / LIST
    return set(file.read_text(encoding="utf-8").splitlines()) if file.is_file() else set()


def _claim(folder: Path, names: set[str]) -> None:
    write_all(folder, {LIST: "\n".join(sorted(names)).encode()})
