"""The server's own documents: the one round the app, and the one for a refusal."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from serpentina.words import Words

_TEMPLATES = Environment(
    loader=PackageLoader("serpentina.server"), autoescape=True, undefined=StrictUndefined
)


def rendered(template: str, words: Words, **facts: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(w=words, **facts)
