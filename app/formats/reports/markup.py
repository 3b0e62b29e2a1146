"""Reading back what our own templates drew, so that a report is worded just as the log is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from app.formats.reports.story import SIDE_COLOURS, WIDE_SIGNS, Colour, Grid, Paragraph, Span, Text

_UNCLOSED = frozenset({"br", "hr", "img", "input"})
_LEFT_OUT = frozenset({"svg", "button", "time", "unseen", "faces", "working"})
_COLOURS = {f"livery-{livery}": colour for livery, colour in enumerate(SIDE_COLOURS)} | {
    "gold": Colour.ORANGE,
    "destroyed": Colour.ORANGE,
    "disabled": Colour.ORANGE,
    "dim": Colour.GRAY,
}
# What stands in for a look that plain text lacks.
_AROUND = {"tag": ("【", "】"), "s": ("~", "~"), "i": ("", "("), "die": ("", ") ")}
_AFTER_A_WIDE_SIGN = re.compile(f"(?<=[{''.join(WIDE_SIGNS)}]) ")
_UNSTYLED = Span("")


class _Tree(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self._builder = TreeBuilder()
        self.feed(f"<div>{html}</div>")
        self.root = self._builder.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _UNCLOSED:
            self._builder.start(tag, {name: value or "" for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        if tag not in _UNCLOSED:
            self._builder.end(tag)

    def handle_data(self, data: str) -> None:
        self._builder.data(data)


def paragraphs_in(html: str, time: datetime) -> list[Paragraph]:
    """One for each `li` that says anything."""
    found = (Paragraph(time, _text(li), _working(li)) for li in _Tree(html).root.iter("li"))
    return [paragraph for paragraph in found if paragraph.text]


def tables_in(html: str, time: datetime) -> Iterator[Grid]:
    for table in _Tree(html).root.iter("table"):
        head, *rows = (tuple(map(_text, row)) for row in table.iter("tr"))
        yield Grid(time, head, tuple(rows))


def _working(entry: Element) -> tuple[Text, ...]:
    """A line for each sum."""
    parts = entry.iterfind(".//*[@class='working']/*")
    texts = (_sum(part) if "sum" in _kinds(part) else _text(part) for part in parts)
    return tuple(filter(None, texts))


def _sum(element: Element) -> Text:
    """Its terms, with a bar between each two."""
    texts = filter(None, map(_text, element))
    return tuple(span for text in texts for span in (Span(" | "), *text))[1:]


def _text(element: Element) -> Text:
    """With white space run together as a browser would, so no line break is left in it."""
    spans: list[Span] = []
    for span in _spans(element, _UNSTYLED):
        text = _AFTER_A_WIDE_SIGN.sub("", re.sub(r"\s+", " ", span.text))
        if not spans or spans[-1].text.endswith((" ", *WIDE_SIGNS)):
            text = text.lstrip()
        if spans and (spans[-1].bold, spans[-1].colour) == (span.bold, span.colour):
            spans[-1] = replace(span, text=spans[-1].text + text)
        elif text:
            spans.append(replace(span, text=text))
    if spans:
        spans[-1] = replace(spans[-1], text=spans[-1].text.rstrip())
    return tuple(span for span in spans if span.text)


def _spans(element: Element, outer: Span) -> Iterator[Span]:
    kinds = _kinds(element)
    if _LEFT_OUT.intersection(kinds):
        return
    colour = next((_COLOURS[kind] for kind in kinds if kind in _COLOURS), outer.colour)
    style = Span("", outer.bold or element.tag == "b", colour)
    before, after = next((_AROUND[kind] for kind in kinds if kind in _AROUND), ("", ""))
    yield replace(style, text=before + (element.text or ""))
    for child in element:
        yield from _spans(child, style)
        yield replace(style, text=child.tail or "")
    yield replace(style, text=after)


def _kinds(element: Element) -> list[str]:
    return [element.tag, *element.get("class", "").split()]
