"""A forum post's lines, without its BBCode and its bullets."""

import re
from collections.abc import Iterator

from app.formats.notation.spelling import fold, visible

LINE_END = re.compile("\r\r?\n|[\n\r\v\f\x85\u2028\u2029]")

# Any other tag counts as one if the post closes it. `[新月]` and `[G-3]` are text.
_LONE_TAGS = {"*", "b", "i", "u", "hr", "br", "li", "tr", "td", "color", "size", "font", "quote"}
_BREAKS = {"*", "br", "hr", "li", "tr", "p", "quote", "code", "spoiler", "collapse"}
_CELLS = {"td", "th"}
_ATTACHMENT = r"\[(img|attach|attachimg)\b[^\[\]]*+\][^\[\]]*+\[/\1\]"
_TAG = re.compile(rf"{_ATTACHMENT}|\[/?([a-z]++[0-9]?|\*)(?:[= ][^\[\]]*+)?\]|<(br) ?/?>|&nbsp;")
_CLOSED = re.compile(r"\[/([a-z]++[0-9]?)\]")
_BULLET = re.compile(r"(?:(?:[-*>]|#{1,6}) ++|[•·●■◆] *+)*+")
_BOLD = re.compile(r"\*\*([^*]++)\*\*")


def plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with its number. A tag that breaks a line gives several with the same number."""
    lines = [visible(line) for line in LINE_END.split(text)]
    tags = _LONE_TAGS | set(_CLOSED.findall(fold("".join(lines))))
    for number, line in enumerate(lines, 1):
        for part in _untagged(line, tags).strip().split("\n"):
            part = _BOLD.sub(r"\1", part.strip())
            bullet = _BULLET.match(fold(part))
            yield number, part[bullet.end() if bullet else 0 :].strip()


def _untagged(line: str, tags: set[str]) -> str:
    kept, at = [], 0
    for match in _TAG.finditer(fold(line)):
        tag = match[1] or match[2] or match[3]
        if tag is None or tag in tags:
            gap = "\n" if tag in _BREAKS else " " if tag is None or tag in _CELLS else ""
            kept += [line[at : match.start()], gap]
            at = match.end()
    return "".join([*kept, line[at:]])
