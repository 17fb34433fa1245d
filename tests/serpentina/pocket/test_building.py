"""The ways in which a build refuses. The browser tests use a whole one."""

import os
import shutil
import subprocess
import sys

import pytest

from scoring.errors import InputError
from serpentina.pocket.building import dependencies, folder
from serpentina.pocket.building.files import read_all
from serpentina.pocket.building.site import build
from serpentina.words import Words
from tests.browser.engines import required
from tests.harness import ROOT


def complaint(*arguments, **options):
    with pytest.raises(InputError) as caught:
        build(*arguments, **options)
    return Words().error(caught.value)


def downloading(monkeypatch, script):
    monkeypatch.setattr(dependencies, "_download_command", lambda _: [sys.executable, "-c", script])


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "such as index.html" in complaint(tmp_path)
    assert "Nothing can be written" in complaint(tmp_path / "index.html")
    assert read_all(tmp_path) == {"index.html": b"mine"}


def test_a_second_build_replaces_its_own_files_and_no_others(tmp_path):
    folder.fill(tmp_path, {"index.html": b"1", "old/script.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    folder.fill(tmp_path, {"index.html": b"2"})
    with pytest.raises(InputError, match="CNAME"):
        folder.fill(tmp_path, {"index.html": b"3", "CNAME": b"3"})
    assert read_all(tmp_path) == {folder.LIST: b"index.html", "CNAME": b"mine", "index.html": b"2"}


def test_the_workflow_prints_the_link(tmp_path):
    workflow = (ROOT / ".github/workflows/pages.yml").read_text().partition("deploy-pages")[2]
    assert "LINK: ${{ steps.deployment.outputs.page_url }}" in workflow
    environment = {"LINK": "https://ana.example/s/", "GITHUB_STEP_SUMMARY": str(tmp_path / "said")}
    bash = [required(shutil.which("bash"), "bash"), "-c", workflow.partition("run: |")[2]]
    subprocess.run(bash, env=os.environ | environment, check=True)
    assert "https://ana.example/s/" in (tmp_path / "said").read_text()


def test_without_npm_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert "npm was not found" in complaint(tmp_path / "site", cache=tmp_path / "cache")
    assert not (tmp_path / "site").exists()


def test_without_a_network_it_names_the_download_and_the_cause(tmp_path, monkeypatch):
    downloading(monkeypatch, "raise SystemExit('npm error code ENOTFOUND')")
    said = complaint(tmp_path / "site", cache=tmp_path / "cache")
    assert all(part in said for part in ("pyodide", "needs a network", "ENOTFOUND"))


def test_a_file_with_another_hash_is_used_neither_from_the_cache_nor_new(tmp_path, monkeypatch):
    downloading(monkeypatch, "open('other.tgz', 'w').write('other')")
    (tmp_path / dependencies.PYODIDE.sha256).write_text("damaged")
    assert "not the file that was expected" in complaint(tmp_path / "site", cache=tmp_path)
