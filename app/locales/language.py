"""The languages, their catalogs, and translatable messages."""

from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


_BY_TAG = {language.value: language for language in Language}


class Message:
    """A sentence that is translated only once its reader is known."""

    def __init__(self, text: str, **figures: object) -> None:
        self.text = text
        self.figures: Mapping[str, object] = figures

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def fill(self, **figures: object) -> "Message":
        return Message(self.text, **self.figures, **figures)

    def say(self, language: Language) -> str:
        figures = {
            name: figure.say(language) if isinstance(figure, Message) else figure
            for name, figure in self.figures.items()
        }
        return translations(language).gettext(self.text) % figures


@cache
def translations(language: Language) -> NullTranslations:
    """English has no catalog: it is the language of the source."""
    catalogs = NullTranslations()
    for file in sorted(Path(__file__).with_name(language.value).glob("*.po"), reverse=True):
        catalogs.add_fallback(_compiled(file))
    return catalogs


def _compiled(catalog: Path) -> GNUTranslations:
    """Compiled at run time, so that there is no build step and no .mo file to go stale."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(catalog.read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def preferred_language(accept_language: str) -> Language:
    """The best of our languages for an Accept-Language header."""
    choices = []
    for choice in accept_language.lower().replace(" ", "").split(","):
        tag, _, weight = choice.partition(";q=")
        if language := _BY_TAG.get(tag.replace("_", "-").split("-")[0]):
            with suppress(ValueError):
                choices.append((float(weight or 1), language))
    return max(choices, key=lambda choice: choice[0])[1] if choices else Language.EN
