"""A link as a QR code."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    """Dark on light, with a margin: WeChat's scanner reads nothing else reliably."""
    import segno

    try:
        code = segno.make_qr(link, error="m")
    except segno.DataOverflowError:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#0a0f16", light="#fff"))
