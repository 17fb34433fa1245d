"""Renders the server's own HTML documents: the page that holds the screens, and the refusal."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from serpentina.words import Words

_TEMPLATES = Environment(
    loader=PackageLoader("serpentina.server"), autoescape=True, undefined=StrictUndefined
)


def rendered(template: str, words: Words, **facts: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(w=words, **facts)
