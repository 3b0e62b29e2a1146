"""Bring the Chinese catalogs in line with the English in the code and the templates.

    python scripts/catalogs.py [messages] [rules]

New sentences are added with an empty translation, and those no longer used are dropped.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
CATALOGS = ROOT / "app" / "locales" / "zh"
NAMES = ("messages", "rules")
KEYWORDS = {**DEFAULT_KEYWORDS, "Message": None}
JINJA_OPTIONS = {"silent": "false", "trimmed": "true", "newstyle_gettext": "true"}


def sources(name: str) -> Iterator[tuple[str, Path]]:
    """The rules page is long prose, so it has a catalog of its own."""
    for template in sorted((ROOT / "templates").rglob("*.html")):
        if (template.parent.name == "rules") == (name == "rules"):
            yield "jinja2", template
    if name == "messages":
        yield from (("python", module) for module in sorted((ROOT / "app").rglob("*.py")))


def stored(name: str) -> Catalog:
    file = CATALOGS / f"{name}.po"
    if not file.exists():
        return Catalog(locale="zh")
    with file.open("rb") as source:
        return read_po(source)


def updated(name: str) -> Catalog:
    old = stored(name)
    new = Catalog(locale="zh", project="Sortie", fuzzy=False)
    for method, file in sources(name):
        found = extract_from_file(method, file, KEYWORDS, options=JINJA_OPTIONS)
        for _, text, _, context in found:
            known = old.get(text, context)
            new.add(text, known.string if known else "", context=context)
    return new


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        catalog = updated(name)
        with (CATALOGS / f"{name}.po").open("wb") as out:
            write_po(out, catalog, width=0, omit_header=True)
        print(f"{name}: {sum(1 for each in catalog if each.id and not each.string)} to translate")
