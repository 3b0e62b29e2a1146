"""Bytes to text, however an editor saved them."""

import codecs
import re

from app.formats.problems import Problem
from app.locales.language import Message

# A Western code page's lone accents would often pass for GB18030 too, as the wrong characters.
_SIGN_OF_GB18030 = re.compile(rb"[\x81-\xfe][0-9]?[\x81-\xfe]")


def decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise Problem(Message("this is not text in UTF-8, UTF-16 or GB18030; save it as UTF-8"))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return ("utf-16-le",)
    if data.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return ("utf-16-be",)
    # UTF-16 without a mark may start with Chinese, but its line ends give it away.
    if line_end := re.match(rb"(?s)(?:..)*?(\n\0|\0\n)", data):
        return ("utf-8", "utf-16-le" if line_end[1] == b"\n\0" else "utf-16-be")
    return ("utf-8", "gb18030") if _SIGN_OF_GB18030.search(data) else ("utf-8",)
