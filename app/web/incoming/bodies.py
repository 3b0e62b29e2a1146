"""Parses the JSON bodies of the API and of the pages."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints, TypeAdapter

from app.campaign.chat.drafts import ChatDraft
from app.formats.documents import Document, Entry, Name, parse_text, validate
from app.formats.problems import Problem
from app.locales.language import Message
from app.rules.commands import Answer, Use
from app.table.commands import COMMANDS, AnyCommand, SetOrders
from app.views.console.answers import MOST_ANSWERED_TOGETHER

MOST_IN_A_BATCH = 4  # besides special actions, of which a turn may have many
MOST_ANSWERS_IN_A_BATCH = 2 * MOST_ANSWERED_TOGETHER  # each may come with a standing order


class Named(Entry):
    name: Annotated[Name, BeforeValidator(lambda x: x.strip() if isinstance(x, str) else x)]


class Envelope(Entry):
    """What goes with a command: the client's key for it, and the prompt that it answers."""

    id: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    prompt: str | None = None


class _Batch(Entry):
    commands: Annotated[list[Document], Field(min_length=1, max_length=64)]


class DraftEntry(Entry):
    text: str
    speaking_as: Name | None = Field(None, alias="as")
    to: str | None = None
    battle: str | None = None
    key: Annotated[str, StringConstraints(min_length=1, max_length=64)] | None = Field(
        None, alias="id"
    )


_DRAFT = TypeAdapter(DraftEntry)
_BATCH = TypeAdapter(_Batch)
_NAMED = TypeAdapter(Named)
_ENVELOPE = TypeAdapter(Envelope)


def read_name(document: Document) -> str:
    return validate(_NAMED, document).name


def read_draft(document: Document) -> ChatDraft:
    if "rolls" in document:
        raise Problem(Message("the server rolls every die"), ["rolls"])
    return ChatDraft(**dict(validate(_DRAFT, document)))


def take_envelope(document: Document) -> Envelope:
    """Removes the envelope's fields from the document, which leaves only the command."""
    keys = [key for key in Envelope.model_fields if key in document]
    return validate(_ENVELOPE, {key: document.pop(key) for key in keys})


def read_command(document: Document) -> AnyCommand:
    if "rolls" in document:
        raise Problem(Message("the server rolls every die"), ["rolls"])
    return COMMANDS.read(document)


def parse_body(body: bytes) -> Document:
    """A body is UTF-8, as JSON must be. It is too short for its encoding to be guessed safely."""
    try:
        return parse_text(body.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Problem(Message("the body must be in UTF-8")) from None


def read_commands(text: str) -> list[AnyCommand]:
    """Parses the batch of commands in a page's form."""
    commands = [read_command(each) for each in validate(_BATCH, parse_text(text)).commands]
    answering = all(isinstance(each, Answer | SetOrders) for each in commands)
    most = MOST_ANSWERS_IN_A_BATCH if answering else MOST_IN_A_BATCH
    if sum(not isinstance(each, Use) for each in commands) > most:
        cause = Message("must have at most %(max_length)s items", max_length=most)
        raise Problem(cause, ["commands"])
    return commands
