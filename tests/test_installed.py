"""Serpentina as a user installs it, used from another folder. Run with `pytest -m installed`."""

import json
import subprocess
import sys
import venv
from importlib.metadata import distributions

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.players import Player
from tests.harness import ROOT, Server, Site, open_app, start_browser
from tests.pictures import EXAMPLE_PHOTO
from tests.tables import EXAMPLE_ROWS

pytestmark = pytest.mark.installed

PROGRAM = """
import sys, models, storage, ui, scoring, vision
print(models.NAME, storage.NAME, ui.NAME, scoring.score(vision.read_table(sys.argv[1]).table).total)
"""


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_scores_a_photo_and_runs_both_editions(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment = tmp_path / "environment"
    venv.create(environment, with_pip=True)
    subprocess.run([environment / "bin" / "pip", "install", "-q", source(tmp_path)], check=True)
    packages = list(distributions(path=list(map(str, environment.glob("lib/*/site-packages")))))
    assert {"serpentina", "torch"} & {package.name for package in packages} == {"serpentina"}

    serpentina = environment / "bin" / "serpentina"
    printed = subprocess.check_output([serpentina, "score", "--json", EXAMPLE_PHOTO], cwd=tmp_path)
    assert (json.loads(printed)["rows"], json.loads(printed)["total"]) == (EXAMPLE_ROWS, 14)

    (ours,) = (package for package in packages if package.name == "serpentina")
    top_level = {file.parts[0] for file in ours.files if file.suffix != ".pyc"} - {".."}
    assert top_level - {f"serpentina-{ours.version}.dist-info"} == {
        "scoring",
        "serpentina",
        "vision",
    }

    for own in ("models", "storage", "ui", "app", "cli"):
        (tmp_path / f"{own}.py").write_text(f"NAME = '{own}'")
    (tmp_path / "program.py").write_text(PROGRAM)
    program = [environment / "bin" / "python", "program.py", EXAMPLE_PHOTO]
    assert subprocess.check_output(program, cwd=tmp_path, text=True) == "models storage ui 14\n"

    subprocess.run([serpentina, "pocket", tmp_path / "www" / Site.PATH], cwd=tmp_path, check=True)
    for edition in (Server(tmp_path, program=[serpentina]), Site(tmp_path / "www")):
        with edition, sync_playwright() as playwright:
            ana = Player(open_app(start_browser(playwright), edition.link))
            ana.start_match()
            ana.photograph()
            ana.tap("Record 14 for Ana")
            ana.sees_totals(14, 0)
