"""From what a member typed to the message that is kept."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.campaign.chat.messages import ChatMessage
from app.formats.dice.commands import read_dice_command
from app.formats.dice.rolling import roll_command
from app.formats.notation.spelling import fold, visible
from app.formats.problems import Problem
from app.locales.language import Message
from app.rules.dice import Dice
from app.rules.pilots import Pilot

LONGEST = 2000  # characters
MOST_LINES = 60

# Control characters, and the marks that reorder the text around them.
_UNWANTED = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_WHISPER = re.compile("/w(?:hisper)?(?: +|$)")


@dataclass(frozen=True, slots=True)
class ChatDraft:
    text: str
    speaking_as: str | None = None
    to: str | None = None
    battle: str | None = None
    key: str | None = None


def tidied(text: str) -> str:
    if len(text.replace("\r\n", "\n")) > LONGEST:
        cause = Message("A message can have %(most)s characters; this one has %(count)s.")
        raise Problem(cause.fill(most=LONGEST, count=len(text.replace("\r\n", "\n"))))
    lines = [_UNWANTED.sub("", line.replace("\t", " ")) for line in text.splitlines()]
    tidy = re.sub(r"\n\s*\n", "\n\n", "\n".join(lines)).strip()
    if tidy.count("\n") >= MOST_LINES:
        raise Problem(Message("A message can have %(most)s lines.", most=MOST_LINES))
    if not visible(tidy):
        raise Problem(Message("There is nothing to send."))
    return tidy


def addressed(draft: ChatDraft, names: Mapping[str, str]) -> ChatDraft:
    """`/w NAME text` is a whisper, to one of the members that `names` has by name."""
    text = tidied(draft.text)
    command = _WHISPER.match(fold(text))
    if command is None:
        return replace(draft, text=text)
    rest = text[command.end() :]
    for name in sorted(names, key=len, reverse=True):
        if fold(f"{rest} ").startswith(fold(f"{name} ")):
            return replace(draft, text=tidied(rest[len(name) :]), to=names[name])
    raise Problem(Message("To whisper, type /w, a member's name, a space and the message."))


def with_dice_rolled(message: ChatMessage, pilot: Pilot | None, dice: Dice) -> ChatMessage:
    command = read_dice_command(message.text)
    if command is None:
        return message
    return replace(
        message,
        rolls=roll_command(command, pilot, dice),
        reason=command.reason,
        hidden=command.hidden,
        to=None if command.hidden else message.to,
    )
