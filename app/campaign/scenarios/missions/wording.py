"""The texts that the editor puts into a mission, in every language."""

from app.formats.documents import Document
from app.locales.language import Language, Message

SURVIVE = Message("Survive until round %(round)s")
HOLD = Message("Hold the position in round %(round)s or later")


def in_each_language(message: Message) -> dict[Language, str]:
    return {language: message.say(language) for language in Language}


def text_fields(message: Message) -> Document:
    """The `text` and `texts` of an objective or a line."""
    return {"text": message.say(Language.EN), "texts": in_each_language(message)}


def name_fields(message: Message) -> Document:
    """The `name` and `labels` of a speaker or a set of modifiers."""
    return {"name": message.say(Language.EN), "labels": in_each_language(message)}


def text_for_round(text: str, old: int, new: int) -> Document:
    """If an objective's text is one of ours that names the old round, its fields for the new."""
    for message in SURVIVE, HOLD:
        if text == message.fill(round=old).say(Language.EN):
            return text_fields(message.fill(round=new))
    return {}
