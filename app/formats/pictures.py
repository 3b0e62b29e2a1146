"""An uploaded picture, made anew: upright, small, and with nothing of the file but its pixels."""

from io import BytesIO

from app.formats.problems import Problem
from app.locales.language import Message

MEDIA_TYPE = "image/webp"
MOST_MEGAPIXELS = 110  # Phones take photographs of 108.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")


def read_picture(data: bytes, longest_side: int) -> bytes:
    from PIL import Image, ImageOps  # Slow to import, and seldom needed.

    Image.MAX_IMAGE_PIXELS = None  # Its own guard only warns at this size; ours refuses.
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                cause = Message("this has more than %(most)s megapixels", most=MOST_MEGAPIXELS)
                raise Problem(cause)
            opened.draft("RGB", (longest_side, longest_side))
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Problem:
        raise
    except (OSError, SyntaxError, ValueError):
        raise Problem(Message("this is not a whole PNG, JPEG, WebP or GIF picture")) from None
    picture.thumbnail((longest_side, longest_side))
    shrunk = BytesIO()
    picture.save(shrunk, "WEBP", quality=85)
    return shrunk.getvalue()
