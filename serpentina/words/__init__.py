"""Translations. Each TOML file in this folder is one language's message catalogue.

To add a language, copy `en.toml` to a file named by its language tag, such as `de.toml` or
`pt-BR.toml`, and translate it. Its `[language]` section describes the language itself.
"""

import re
import tomllib
import unicodedata
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale

from scoring import Combination, NearMiss
from scoring.errors import InputError
from serpentina.cyrillic import to_latin


def _catalogue_tags() -> list[str]:
    names = (file.name for file in files(__name__).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if re.match(r"\w.*\.toml$", name))


class Language(StrEnum):
    """One member for each catalogue. Its value is the language tag, as in `Language("sr")`."""

    ENGLISH = "en"  # The default, and so the only one that code names.
    vars().update({tag: tag for tag in _catalogue_tags() if tag != "en"})

    @classmethod
    def of_browser(cls, preferred: str | None) -> "Language":
        """The best for an Accept-Language header, by the "lookup" of RFC 4647.

        For `sr-Cyrl-RS, de` that tries `sr-Cyrl-RS`, `sr-Cyrl`, `sr` and `de`, and then English.
        """
        known = languages_by_tag()
        for tag in re.findall(r"(?:^|,)\s*([a-z0-9-]{1,35})", (preferred or "").lower()):
            while tag:
                if tag in known:
                    return known[tag]
                tag = tag.rpartition("-")[0]
        return cls.ENGLISH

    @property
    def native_name(self) -> str:
        return str(catalogue(self)["language"]["name"])

    @property
    def locale(self) -> str:
        """Babel's name for the rules of its plurals, dates and numbers."""
        return str(catalogue(self)["language"]["locale"])


@cache
def catalogue(language: Language) -> dict[str, Any]:
    file = files(__name__) / f"{language}.toml"
    own = tomllib.loads(file.read_text(encoding="utf-8"))
    if original := own["language"].get("latin_of"):
        text = (files(__name__) / f"{original}.toml").read_text(encoding="utf-8")
        return tomllib.loads(to_latin(text)) | own
    return own


@cache
def languages_by_tag() -> dict[str, Language]:
    """Each browser language that has a catalogue of its own or a related one, in lower case."""
    related = {
        tag.lower(): language
        for language in Language
        for tag in catalogue(language)["language"]["related"]
    }
    return related | {language.lower(): language for language in Language}


class Words:
    """Formats messages: `words("deal.record", points=14, name="Ana")`. `count` picks the plural.

    `overrides` names a section of the catalogue whose entries replace the usual ones. The pocket
    edition uses that to reword the messages that mention a server.
    """

    def __init__(self, language: Language = Language.ENGLISH, overrides: str = "") -> None:
        self.language, self.overrides = language, overrides

    def __call__(self, key: str, /, **facts: Any) -> str:
        sections, (section, name) = catalogue(self.language), key.split(".")
        entry = sections.get(self.overrides, {}).get(key) or sections[section][name]
        if isinstance(entry, dict):
            entry = entry[Locale.parse(self.language.locale).plural_form(int(facts["count"]))]
        return str(entry).format(**facts)

    def error(self, error: InputError) -> str:
        return self(f"error.{error.code}", **error.facts)

    def points(self, count: int) -> str:
        return self("score.points", count=count)

    def name_of(self, found: Combination | NearMiss) -> str:
        if isinstance(found, NearMiss):
            return self(f"miss.{found.reason}")
        return self("score.wraparound" if found.wraparound else f"score.{found.kind}")


def isolated(name: str) -> str:
    """For plain text, where a right-to-left name would swap the numbers beside it."""
    is_right_to_left = any(unicodedata.bidirectional(one) in ("R", "AL", "AN") for one in name)
    return f"\N{LRM}\N{FSI}{name}\N{PDI}" if is_right_to_left else name
