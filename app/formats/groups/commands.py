"""Recognises the commands that are typed in a QQ group."""

import re
from dataclasses import dataclass

from app.formats.dice.commands import PREFIX
from app.formats.text import fold, visible

_ANSWERS = {"盾防": "shield", "闪避": "evade", "援护": "cover", "不援护": "decline"}
_COMMAND = re.compile(
    rf"{PREFIX}(?:(?P<status>sortie|战况)|sortie (?P<code>[a-z0-9]+)"
    rf"|(?P<counter>反击 ?|counter(?: |$))(?P<weapon>.*)"
    rf"|(?P<answer>{'|'.join([*_ANSWERS, *_ANSWERS.values()])}))"
)
_TO_SIMPLIFIED = str.maketrans("戰況閃護", "战况闪护")  # those that `fold` leaves


@dataclass(frozen=True, slots=True)
class AskStatus:
    pass


@dataclass(frozen=True, slots=True)
class Link:
    code: str


@dataclass(frozen=True, slots=True)
class GiveAnswer:
    do: str  # the command's name in the API
    weapon: str = ""  # as typed, and folded


GroupCommand = AskStatus | Link | GiveAnswer


def read_group_command(text: str) -> GroupCommand | None:
    found = _COMMAND.fullmatch(folded(text))
    if found is None:
        return None
    if found["status"]:
        return AskStatus()
    if found["code"]:
        return Link(found["code"])
    if found["counter"]:
        return GiveAnswer("counter", found["weapon"])
    return GiveAnswer(_ANSWERS.get(found["answer"], found["answer"]))


def folded(text: str) -> str:
    return " ".join(fold(visible(" ".join(text.split()))).split()).translate(_TO_SIMPLIFIED)
