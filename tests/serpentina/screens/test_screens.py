"""What holds for every screen and every action."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from serpentina import screens
from serpentina.screens.actions import ACTIONS
from serpentina.words import Language
from tests.serpentina.phones import Phone, all_matches
from tests.tables import EXAMPLE, REVOKED

NAMES = ["<b>x</b>", '"><i onclick=x>', "{name}", "Милица"]
FOLDER = Path(screens.__file__).parent


def test_templates_and_scripts_name_every_action_and_no_other():
    source = "".join(
        file.read_text(encoding="utf-8")
        for pattern in ("*.html", "*.js", "*.py")
        for file in FOLDER.parent.rglob(pattern)
    )
    assert set(re.findall(r'(?:\bdo=|action=|\bdo"?: )"(\w+)"', source)) == set(ACTIONS)


def test_no_template_line_passes_120_characters():
    files = list(FOLDER.parent.rglob("*.html"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    assert len(files) > 30
    assert [line for line in lines if len(line) > 120] == []


def test_the_screens_load_no_host():
    script = "import sys, serpentina.screens; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "serpentina.screens.page.screen" in loaded
    assert loaded.isdisjoint({"PIL", "onnxruntime", "starlette", "streamlit"})


def test_drawing_and_changing_tabs_write_nothing(phone, other_phone, database):
    other_phone.join(phone.start().enter(3).photograph().do("select", cell=1))
    before = database.path.read_bytes()
    for one in (phone, other_phone):
        assert "+3" in one.tap("Score").text
        assert "The bin is empty" in one.tap("Matches", "Bin").text
    assert "Record 14" in phone.tap("Play").text
    assert database.path.read_bytes() == before


@pytest.mark.parametrize("fields", [{"do": "select", "cell": "twelve"}, {"do": "no_such_action"}])
def test_a_tap_that_makes_no_sense_is_logged_and_holds_up_no_other(phone, caplog, fields):
    assert "Something went wrong" in phone.photograph().send(fields, phone.page.version).text
    assert "could not be carried out" in caplog.text
    assert phone.choose(0, "AS").cards[0] == "AS"


@pytest.mark.parametrize("state", ["{", '{"page": "lost"}', b"\xff"])
def test_a_device_whose_state_cannot_be_read_starts_afresh(phone, database, caplog, state):
    match = phone.start().enter(3).match
    with database.write_transaction() as connection:
        connection.execute("UPDATE devices SET state = ?", (state,))
    assert phone.tap("Join Ana – Boris, deal 2").match == match
    assert "starts afresh" in caplog.text


def filled_in(fields, chance):
    first, second = chance.sample(NAMES, 2)
    runs = chance.choice(["sheet", "every"])
    typed = {
        "start_match": {"first": first, "second": second},
        "change_match": {"first": first, "second": second, "runs": runs},
        "rename_player": {"name": first},
        "merge_players": {"into": first},
    }
    points = {"points": str(chance.randrange(3))} if "points" in fields else {}
    return fields | typed.get(fields["do"], {}) | points


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_taps_breaks_a_screen_or_a_score(database, seed, caplog):
    chance = Random(seed)
    phones = [Phone(database, language=language) for language in Language]
    phones[1].join(phones[0].start(*NAMES[:2]).enter(*[1] * 2 * seed))
    pages = [phone.page for phone in phones]  # As last drawn, so often out of date.
    for _ in range(250):
        at = chance.randrange(len(phones))
        if chance.random() < 0.05:
            phones[at].photograph(chance.choice([EXAMPLE, REVOKED]), doubts={3: "9C"})
        else:
            kinds = {}
            for offer in pages[at].offers:
                kinds.setdefault((offer.fields["do"], offer.fields.get("dialog")), []).append(offer)
            offer = chance.choice(chance.choice(list(kinds.values())))
            phones[at].send(filled_in(offer.fields, chance), offer.version)
        pages[at] = phones[at].page
        assert not caplog.text
    for match in all_matches(database):
        assert all(deal == deal.scored(match.runs) for deal in match.deals)
