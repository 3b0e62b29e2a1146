"""Turns a page's SVG, with its `style` element, into a PNG.

Only a worker imports this, so the server never loads these libraries.
resvg knows no CSS variables and few selectors, so the style sheet is applied here first.
"""

import re
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element, fromstring, tostring

import cssselect2
import resvg_py
import tinycss2
from PIL import ImageFont

_SVG = "{http://www.w3.org/2000/svg}"
_VARIABLE = re.compile(r"var\((--[\w-]+)\)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Variables = dict[str, str]


@lru_cache(maxsize=1)  # A group that asks again and again is sent the same picture.
def png_of(svg: str) -> bytes:
    root = fromstring(_NOT_IN_XML.sub("", svg))
    _Styler(root).apply(cssselect2.ElementWrapper.from_xml_root(root), {})
    for text in root.iter(f"{_SVG}text"):
        text.text = (text.text or "").replace("×", "x").encode("ascii", "ignore").decode()
    # The host may have no font at all. Pillow carries one, with only Latin letters and digits.
    font = ImageFont.load_default()
    assert isinstance(font, ImageFont.FreeTypeFont)
    with TemporaryDirectory() as folder:
        Path(folder, "font.otf").write_bytes(font.font_bytes)
        return resvg_py.svg_to_bytes(
            tostring(root, encoding="unicode"),
            skip_system_fonts=True,
            font_dirs=[folder],
            font_family=font.getname()[0],
            sans_serif_family=font.getname()[0],
        )


class _Styler:
    """Writes each element's styles into it. A symbol is copied for each set of its colours."""

    def __init__(self, root: Element) -> None:
        style, self._defs = root.findall(f"{_SVG}style")[0], root.findall(f"{_SVG}defs")[0]
        self._matcher = _matcher_for(style.text or "")
        self._symbols = {each.get("id"): each for each in self._defs.iter(f"{_SVG}symbol")}
        self._copies: dict[object, str] = {}
        self._defs.clear()
        root.remove(style)

    def apply(self, wrapper: cssselect2.ElementWrapper, inherited: Variables) -> None:
        element, variables, styles = wrapper.etree_element, dict(inherited), dict[str, str]()
        for _, _, pseudo_element, declarations in self._matcher.match(wrapper):
            styles.update({} if pseudo_element else declarations)
        for name in [name for name in styles if name.startswith("--")]:
            variables[name] = _resolved(styles.pop(name), variables)
        style = ";".join(f"{name}:{value}" for name, value in styles.items())
        element.set("style", _resolved(style, variables))
        if element.tag == f"{_SVG}use":
            element.set("href", self._coloured(element.get("href").partition("#")[2], variables))
        if element is not self._defs:
            for child in wrapper.iter_children():
                self.apply(child, variables)

    def _coloured(self, symbol: str, variables: Variables) -> str:
        key = symbol, *variables.items()
        if key not in self._copies:
            copy = deepcopy(self._symbols[symbol])
            for part in copy.iter():
                part.attrib = {name: _resolved(value, variables) for name, value in part.items()}
            copy.set("id", self._copies.setdefault(key, f"symbol-{len(self._copies)}"))
            self._defs.append(copy)
        return f"#{self._copies[key]}"


def _matcher_for(css: str) -> cssselect2.Matcher:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css):
        if rule.type == "qualified-rule":
            declarations = {
                each.name: tinycss2.serialize(each.value).strip()
                for each in tinycss2.parse_blocks_contents(rule.content)
                if each.type == "declaration"
            }
            with suppress(cssselect2.SelectorError):  # Such a rule is for a page's controls.
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declarations)
    return matcher


def _resolved(value: str, variables: Variables) -> str:
    return _VARIABLE.sub(lambda found: variables.get(found[1], "none"), value)
