"""Serpentina as a user installs it, used from another folder. Run with `pytest -m installed`."""

import json
import subprocess
import sys
import venv
from importlib.metadata import distributions

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import ROOT, Server, open_app, start_browser
from tests.pictures import EXAMPLE_PHOTO
from tests.tables import EXAMPLE_ROWS

pytestmark = pytest.mark.installed


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_scores_a_photo_and_serves_the_app(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment = tmp_path / "environment"
    venv.create(environment, with_pip=True)
    subprocess.run([environment / "bin" / "pip", "install", "-q", source(tmp_path)], check=True)
    packages = distributions(path=list(map(str, environment.glob("lib/*/site-packages"))))
    assert {"serpentina", "torch"} & {package.name for package in packages} == {"serpentina"}

    serpentina = environment / "bin" / "serpentina"
    printed = subprocess.check_output([serpentina, "score", "--json", EXAMPLE_PHOTO], cwd=tmp_path)
    assert (json.loads(printed)["rows"], json.loads(printed)["total"]) == (EXAMPLE_ROWS, 14)

    with Server(tmp_path, program=[serpentina]) as server, sync_playwright() as playwright:
        page = open_app(start_browser(playwright), server.link)
        page.get_by_role("button", name="Try an example").tap()
        expect(page.locator(".total")).to_have_text("14", timeout=60_000)
