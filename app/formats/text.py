"""Decodes a file's text, and normalises the many ways to type the same thing."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from app.formats.problems import Problem
from app.locales.language import Message

# Without Windows-1252, which short Chinese names would be mistaken for.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"]

SEPARATORS = " ,、;。|/"
HAN = "[\u3400-\u9fff]"

_TRADITIONAL = (
    "擊撃禦機動適應無維設備艦體點實鬥鬪闘覺連發鎖線綫圍範週傷種類稱裝裏號駕駛員師註簡紹說數據屬礎選"
    "彈弾藥殘氣気緒復輪開時結"
)
_SIMPLIFIED = (
    "击击御机动适应无维设备舰体点实斗斗斗觉连发锁线线围范周伤种类称装里号驾驶员师注简绍说数据属础选"
    "弹弹药残气气绪复轮开时结"
)
_SAME_AS = {
    **dict(zip(_TRADITIONAL, _SIMPLIFIED, strict=True)),
    **dict.fromkeys("‐‑‒–—―−⁃˗➖─ー", "-"),
    **dict.fromkeys("〜∼˜⁓〰", "~"),
    **dict.fromkeys("︰∶꞉", ":"),
}
_BLANKS = "\t\xa0\u202f\u2800\u3164\uffa0"
_EMOJI = "[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
_EMOJI_JOINER = re.compile(f"(?<={_EMOJI})\u200d(?={_EMOJI})")
_BRACKETED = re.compile(r"“(?:[^”]|””){0,1000}+”|\([^()]*+\)|【[^【】]*+】|「[^「」]*+」")


def decode(data: bytes) -> str:
    import chardet  # 2 MB, which a server needs only once a file is uploaded

    detected = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if encoding := detected["encoding"]:
        with suppress(UnicodeDecodeError):  # chardet's guess may not fit every byte.
            return data.decode(encoding).lstrip("\ufeff")
    raise Problem(Message("this is not text in UTF-8, UTF-16, GB18030 or Big5; save it as UTF-8"))


def visible(text: str) -> str:
    """Removes the invisible characters that text copied from a web page may hold."""
    parts = ("".join(map(_visible, part)) for part in _EMOJI_JOINER.split(text))
    return re.sub(r"\s{9,}+", " " * 8, "\u200d".join(parts)).strip()


def composed(text: str) -> str:
    """Like `visible`, and also joins each accent to its letter, which macOS may store apart."""
    return unicodedata.normalize("NFC", visible(text))


def fold(text: str) -> str:
    """To half width, lower case and Simplified. Keeps the length, so match positions carry over."""
    return "".join(map(_folded, text))


def outside_brackets(folded: str) -> str:
    """Blanks out brackets and quotations, since a comma or a label inside them is only text."""
    return _BRACKETED.sub(lambda aside: "_" * len(aside[0]), folded)


def lookup_key(text: str) -> str:
    """The key for looking a word up: `Half-suited` and `half suited` are both `halfsuited`."""
    return re.sub("[ _-]", "", fold(text))


def full_width(text: str) -> str:
    return "".join(chr(ord(sign) + 0xFEE0) if "!" <= sign <= "~" else sign for sign in text)


@lru_cache(maxsize=8192)
def _visible(sign: str) -> str:
    if sign in _BLANKS:
        return " "
    return "" if unicodedata.category(sign) in ("Cf", "Cc") or sign == "\u034f" else sign


@lru_cache(maxsize=8192)
def _folded(sign: str) -> str:
    if sign.isspace():
        return " "
    plain = unicodedata.normalize("NFKC", sign).lower()
    plain = plain if len(plain) == 1 else sign
    return _SAME_AS.get(plain, plain)
