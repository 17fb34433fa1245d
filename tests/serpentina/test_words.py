import json
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from string import Formatter

import pytest
from babel import Locale

import serpentina
from scoring.errors import Problem
from serpentina.words import Language, Words, catalogue
from tests.browser.engines import required
from tests.harness import ROOT, SERPENTINA
from tests.tables import EXAMPLE
from vision.errors import PhotoProblem


def entries(language):
    return {
        f"{section}.{name}": entry
        for section, table in catalogue(language).items()
        if section != "language"
        for name, entry in table.items()
    }


def placeholders(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms}


@pytest.mark.parametrize("language", [one for one in Language if one is not Language.ENGLISH])
def test_every_language_says_the_same_things_about_the_same_facts(language):
    english, translated = (
        {key: placeholders(entry) for key, entry in entries(one).items()}
        for one in (Language.ENGLISH, language)
    )
    assert translated == english


@pytest.mark.parametrize("language", Language)
def test_plurals_have_every_form(language):
    forms = {frozenset(entry) for entry in entries(language).values() if isinstance(entry, dict)}
    assert forms == {
        frozenset(map(Locale.parse(language.locale).plural_form, range(200))) | {"other"}
    }


def test_serbian_points():
    assert [Words(Language("sr")).points(count) for count in (0, 1, 2, 5, 11, 12, 14, 21, 22)] == [
        *("0 bodova", "1 bod", "2 boda", "5 bodova", "11 bodova"),
        *("12 bodova", "14 bodova", "21 bod", "22 boda"),
    ]


def test_serbian_in_latin_letters_comes_from_the_cyrillic_catalogue():
    assert Words(Language("sr-Cyrl"))("deal.title", number=2, name="Ђорђе") == "2. дељење: Ђорђе"
    assert Words(Language("sr"))("deal.title", number=2, name="Ђорђе") == "2. deljenje: Ђорђе"
    assert not re.search("[\u0400-\u04ff]", str(entries(Language("sr"))))


def test_serbian_has_the_rule_sheets_words_and_no_jargon():
    sentences = entries(Language("sr"))
    text = str(list(sentences.values())).lower()
    assert all(word in text for word in ("promena", "u ruci", "na stolu", "prelazni niz"))
    assert not re.findall("tumačenj|optimum|kribidž|skriven", text)
    assert [key for key in sentences if "podeli" in str(sentences[key]).lower()] == ["game.begin"]


@pytest.mark.parametrize("language", Language)
def test_every_problem_has_words_and_every_error_message_a_problem(language):
    for module in walk_packages(serpentina.__path__, "serpentina."):
        if module.name.endswith(".errors"):
            import_module(module.name)
    problems = {problem for kind in Problem.__subclasses__() for problem in kind}
    assert PhotoProblem.NO_RUNTIME in problems
    assert problems == set(catalogue(language)["error"])


@pytest.mark.parametrize(
    ("preferred", "language"),
    [
        ("sr", "sr"),
        ("sr-Cyrl-RS", "sr-Cyrl"),
        ("SR-rs,en;q=0.8", "sr"),
        ("en,sr", "en"),
        (None, "en"),
        ("hr-HR,en", "sr"),
        ("bs", "sr"),
        ("cnr-ME", "sr"),
        ("de-DE, de;q=0.9, sr;q=0.8, en;q=0.7", "sr"),
        ("de,srn", "en"),
    ],
)
def test_the_browser_chooses_the_language(preferred, language):
    assert Language.of_browser(preferred) == language


@pytest.fixture(scope="module")
def with_third_language(tmp_path_factory):
    """Runs a command on a copy of the package whose only change is one more catalogue."""
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(Path(serpentina.__file__).parent, folder / "serpentina")
    text = (folder / "serpentina/words/en.toml").read_text(encoding="utf-8")
    translations = {
        '"English"': '"Deutsch"',
        '"en_GB"': '"de_AT"',
        "related = []": 'related = ["lb", "sr"]',
        "Total": "Summe",
        'points"': 'Punkte"',
        '"Matches"': '"Partien"',
        '"Settings"': '"Einstellungen"',
        '"Close"': '"Schließen"',
    }
    for english, german in translations.items():
        text = text.replace(english, german)
    (folder / "serpentina/words/de-AT.toml").write_text(text, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return lambda *command: subprocess.check_output(
        command, cwd=folder, env=environment, encoding="utf-8"
    )


def test_a_third_catalogue_reaches_the_terminal(with_third_language):
    printed = with_third_language(*SERPENTINA, "score", EXAMPLE, "--lang", "de-AT")
    assert "Summe: 14 Punkte" in printed


def test_a_third_catalogue_reaches_the_screens_and_their_settings(with_third_language):
    program = """
from pathlib import Path
from serpentina.storage.database import Database
from serpentina.words import Language
from tests.serpentina.phones import Phone

phone = Phone(Database(Path("matches.sqlite")), language=Language.of_browser("lb-LU,en"))
print(phone.tap("Einstellungen").text)
for name in ("English", "Srpski", "Српски", "Deutsch"):
    print(phone.tap(name).text)
"""
    screens = with_third_language(sys.executable, "-c", program).splitlines()
    tabs = ["Partien", "Matches", "Partije", "Партије", "Partien"]
    assert [tab in screen for tab, screen in zip(tabs, screens, strict=True)] == [True] * 5


def test_a_third_catalogue_reaches_the_pocket_edition(with_third_language):
    chosen = {"sr-Cyrl-RS": "sr-Cyrl", "fr,LB": "de-AT", "sr-RS": "sr", "hr": "sr", "de": "en"}
    program = f"""
import json
from serpentina.pocket.building.bundles import babel_data
from serpentina.pocket.building.site import index_page
from serpentina.words import Language

chosen = {{tags: Language.of_browser(tags) for tags in {list(chosen)}}}
print(json.dumps([index_page([], "").decode(), list(babel_data()), chosen]))
"""
    page, data, in_python = json.loads(with_third_language(sys.executable, "-c", program))
    facts = page.partition('type="application/json">')[2].partition("</script>")[0]
    assert in_python == chosen
    assert "Partien" in json.loads(facts)["firstScreens"]["de-AT"]["html"]
    assert '<span lang="de-AT">Schließen' in page
    assert ':not([lang="de-AT"]) aside span[lang="de-AT"] { display: none; }' in page
    assert {"de_AT", "de", "sr_Cyrl", "sr", "en_001", "root"} <= {Path(file).stem for file in data}

    required(node := shutil.which("node"), "Node.js, which runs the start script's lookup,")
    script = (ROOT / "serpentina/pocket/static/language.js").read_text(encoding="utf-8")
    script += f"""
const facts = {json.dumps(json.loads(facts) | {"firstScreens": None})};
for (const tags of {list(chosen)}) console.log(lookUpLanguage(tags.split(","), facts));"""
    in_browser = with_third_language(node, "--input-type=module", "--eval", script)
    assert in_browser.split() == list(chosen.values())
