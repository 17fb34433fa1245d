from importlib import import_module
from pkgutil import walk_packages
from string import Formatter

import pytest

import serpentina
from scoring.errors import Problem
from serpentina.words import Language, Words, catalogue
from vision.errors import PhotoProblem

PLURALS = {Language.ENGLISH: {"one", "other"}, Language.SERBIAN: {"one", "few", "other"}}


def entries(language):
    return {
        f"{section}.{name}": entry
        for section, table in catalogue(language).items()
        for name, entry in table.items()
    }


def placeholders(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms}


def test_both_languages_say_the_same_things_about_the_same_facts():
    english, serbian = (
        {key: placeholders(entry) for key, entry in entries(language).items()}
        for language in Language
    )
    assert english == serbian


@pytest.mark.parametrize("language", Language)
def test_plurals_have_every_form(language):
    forms = {frozenset(entry) for entry in entries(language).values() if isinstance(entry, dict)}
    assert forms == {frozenset(PLURALS[language])}


def test_serbian_points():
    assert [
        Words(Language.SERBIAN).points(count) for count in (0, 1, 2, 5, 11, 12, 14, 21, 22)
    ] == [
        *("0 bodova", "1 bod", "2 boda", "5 bodova", "11 bodova"),
        *("12 bodova", "14 bodova", "21 bod", "22 boda"),
    ]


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
        ("sr-Cyrl-RS", "sr"),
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
