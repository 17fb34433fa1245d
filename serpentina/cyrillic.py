"""Serbian Cyrillic as Latin letters. The reverse is ambiguous: "nj" is one letter or two."""

_CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџш"
_LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š".split()
_SMALL = dict(zip(_CYRILLIC, _LATIN, strict=True))
_TABLE = str.maketrans(_SMALL | {one.upper(): latin.title() for one, latin in _SMALL.items()})


def to_latin(text: str) -> str:
    return text.translate(_TABLE)
