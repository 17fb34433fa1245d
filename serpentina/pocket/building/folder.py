"""The output folder. A list in it names the build's files, so that no others are touched."""

from collections.abc import Collection
from pathlib import Path

from scoring.errors import InputError
from serpentina.pocket.building.files import Files, write_all
from serpentina.pocket.errors import PocketProblem

LIST = ".serpentina-pocket"


def check(folder: Path, names: Collection[str] = ()) -> None:
    """Raises if a build might overwrite the user's files.

    The folder must be new, empty or built before. One built before may hold other files, such as a
    CNAME, unless they have one of the `names` about to be written.
    """
    if (folder / LIST).is_file():
        foreign = [name for name in {*names} - _listed(folder) if (folder / name).exists()]
    else:
        foreign = [file.name for file in folder.iterdir()] if folder.exists() else []
    if foreign:
        raise InputError(PocketProblem.FOREIGN_FOLDER, path=folder, name=min(foreign))


def fill(folder: Path, files: Files) -> None:
    check(folder, files)
    former = _listed(folder)
    _write_list(folder, former | {*files})  # First, so that an interrupted build can be run again.
    write_all(folder, files)
    for file in folder.rglob("*"):
        if file.relative_to(folder).as_posix() in former - {*files}:
            file.unlink()
    _write_list(folder, {*files})


def _listed(folder: Path) -> set[str]:
    file = folder / LIST
    return set(file.read_text(encoding="utf-8").splitlines()) if file.is_file() else set()


def _write_list(folder: Path, names: set[str]) -> None:
    write_all(folder, {LIST: "\n".join(sorted(names)).encode()})
