"""A link as a QR code."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(8)  # The screen is drawn again every second.
def qr_code(link: str) -> Markup:
    import segno  # Slow to import, and needed on one tab.

    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="white", border=3))
