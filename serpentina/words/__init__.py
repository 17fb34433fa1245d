"""The English and Serbian messages, from the catalogues beside this file."""

import re
import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale

from scoring import Combination, NearMiss
from scoring.errors import InputError

READ_SERBIAN = {"sr", "hr", "bs", "cnr", "sh"}  # With Croatian, Bosnian and Montenegrin.


class Language(StrEnum):
    ENGLISH = "en"
    SERBIAN = "sr"

    @classmethod
    def of_browser(cls, preferred: str | None) -> "Language":
        """The first in an Accept-Language header that we have, or have a close relative of."""
        for tag in re.findall(r"(?:^|,)\s*([a-z]+)", (preferred or "").lower()):
            if tag in READ_SERBIAN or tag == cls.ENGLISH:
                return cls.SERBIAN if tag in READ_SERBIAN else cls.ENGLISH
        return cls.ENGLISH

    @property
    def locale(self) -> str:
        return "sr_Latn" if self is Language.SERBIAN else "en_GB"


@cache
def catalogue(language: Language) -> dict[str, Any]:
    file = files(__name__) / f"{language}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


class Words:
    """`words("deal.record", points=14, name="Ana")`. A `count` picks the plural form.

    `wording` names a section whose entries stand in for those with their keys.
    """

    def __init__(self, language: Language = Language.ENGLISH, wording: str = "") -> None:
        self.language, self.wording = language, wording

    def __call__(self, key: str, /, **facts: Any) -> str:
        sections, (section, name) = catalogue(self.language), key.split(".")
        entry = sections.get(self.wording, {}).get(key) or sections[section][name]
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
