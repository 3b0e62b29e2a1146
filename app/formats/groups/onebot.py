"""The frames of OneBot 11 that Sortie reads and writes."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape

import msgspec

_LONGEST_MESSAGE = 1000  # characters or segments; a longer one is no command, and is not read
_NUMBER = re.compile("[1-9][0-9]{0,17}")
_CQ_CODE = re.compile(r"\[CQ:([^,\]]*)(?:,qq=([^,\]]*))?[^\]]*\]")


@dataclass(frozen=True, slots=True)
class GroupMessage:
    group: int
    sender: int
    text: str


@dataclass(frozen=True, slots=True)
class ActionResult:
    failed: bool


class _Data(msgspec.Struct):
    text: str = ""
    qq: int | str = ""


class _Segment(msgspec.Struct):
    type: str
    data: _Data | None = None


class _Frame(msgspec.Struct):
    """Other fields are skipped without being built, however large they are."""

    post_type: str | None = None
    message_type: str | None = None
    sub_type: str | None = None
    self_id: int | str = ""
    group_id: int | str = ""
    user_id: int | str = ""
    message: str | list[_Segment] | None = None  # In a result, some programs put an error here.
    status: object = None  # A heartbeat has one too.


def read_frame(data: str | bytes) -> GroupMessage | ActionResult | None:
    """None for anything else: a heartbeat, a notice, a private message, or a damaged frame."""
    try:
        frame = msgspec.json.decode(data, type=_Frame)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    if frame.post_type is None and isinstance(frame.status, str):
        return ActionResult(failed=frame.status == "failed")
    if (frame.post_type, frame.message_type) != ("message", "group"):
        return None
    group, sender, bot = str(frame.group_id), str(frame.user_id), str(frame.self_id)
    from_a_member = sender != bot and frame.sub_type not in ("anonymous", "notice")
    if not (from_a_member and _NUMBER.fullmatch(group) and _NUMBER.fullmatch(sender)):
        return None
    text = _text_for(bot, frame.message or "")
    return GroupMessage(int(group), int(sender), text) if text else None


def _text_for(bot: str, message: str | list[_Segment]) -> str:
    """Empty if it mentions somebody else, since a group may have several bots."""
    if len(message) > _LONGEST_MESSAGE:
        return ""
    if isinstance(message, str):
        mentioned = {qq for kind, qq in _CQ_CODE.findall(message) if kind == "at"}
        text = unescape(_CQ_CODE.sub(" ", message))
    else:
        parts = [(each.type, each.data or _Data()) for each in message]
        mentioned = {str(data.qq) for kind, data in parts if kind == "at"}
        text = "".join(data.text if kind == "text" else " " for kind, data in parts)
    return text if mentioned <= {bot} and len(text) <= _LONGEST_MESSAGE else ""


def group_post(group: int, mentions: Iterable[int], text: str, png: bytes | None, echo: str) -> str:
    """The message is a list of segments, so nothing in the text can be read as a CQ code."""
    segments = [_segment("at", qq=str(number)) for number in mentions]
    segments.append(_segment("text", text=f"\n{text}" if segments else text))
    if png:
        segments.append(_segment("image", file=f"base64://{b64encode(png).decode()}"))
    params = {"group_id": group, "message": segments}
    return msgspec.json.encode(
        {"action": "send_group_msg", "params": params, "echo": echo}
    ).decode()


def _segment(kind: str, **data: str) -> dict[str, object]:
    return {"type": kind, "data": data}
