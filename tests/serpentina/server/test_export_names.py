import json
from urllib.parse import unquote

import pytest

from serpentina.pocket.database import PocketDatabase
from serpentina.pocket.host import Pocket
from tests.harness import Server
from tests.serpentina.phones import Phone
from tests.serpentina.server.asking import ask, phone_at

NAMES = [
    (("Boris", "Ana Marija"), "Ana-Marija-Boris", "Ana-Marija-Boris"),
    (("Ђорђе", "Čeda"), "Čeda-Ђорђе", "Ceda-Djordje"),
    (('a"; filename="x.exe', "../..\\%0d:*"), "0d-a-filename-x-exe", "0d-a-filename-x-exe"),
    (("🂡", "Ana\uffff"), "Ana", "Ana"),
    (("𠀀" * 30, "𠀁" * 30), f"{'𠀀' * 20}-{'𠀁' * 20}", "-"),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.mark.parametrize(("names", "named", "in_ascii"), NAMES)
@pytest.mark.parametrize("ending", [".csv", "/sr.csv", ".txt"])
def test_an_export_is_named_after_its_players(server, tmp_path, names, named, in_ascii, ending):
    def expected(players, match):
        return f"serpentina-{players}-{match.started.astimezone():%Y-%m-%d-%H%M}{ending[-4:]}"

    start = {"another": True}
    match = phone_at(server).do("start_match", **start, first=names[0], second=names[1]).match
    header = ask(server, "GET", f"/api/matches/{match.id}{ending}").headers["Content-Disposition"]
    plain, encoded = header.split("; filename*=UTF-8''")
    assert plain == f'attachment; filename="{expected(in_ascii, match)}"'
    assert unquote(encoded) == expected(named, match)
    assert len(unquote(encoded).encode()) <= 255

    match = Phone(PocketDatabase(tmp_path / "file")).start(*names).match
    pocket = Pocket(str(tmp_path / "file"), "link", "en", None)
    answer = json.loads(pocket.download(f"matches/{match.id}{ending}", lambda _: None))
    assert answer["result"]["name"] == expected(named, match)
