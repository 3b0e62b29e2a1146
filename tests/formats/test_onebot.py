import json

import pytest

from app.formats.groups.commands import AskStatus, GiveAnswer, Link, read_group_command
from app.formats.groups.onebot import ActionResult, GroupMessage, read_frame

EVENT = {"post_type": "message", "message_type": "group", "self_id": 1, "group_id": 2, "user_id": 3}


def text(words):
    return {"type": "text", "data": {"text": words}}


def read(**fields):
    return read_frame(json.dumps(EVENT | {"message": ".sortie"} | fields))


@pytest.mark.parametrize(
    "fields",
    [
        {"message": [text(".counter "), text("[A&B]")]},
        {"message": ".counter &#91;A&amp;B&#93;", "group_id": "2", "user_id": "3"},
        {"message": "[CQ:reply,id=-7][CQ:at,qq=1,name=Bot] .counter &#91;A&amp;B&#93;"},
        {
            "message": [
                {"type": "reply", "data": {"id": "7"}},
                {"type": "at", "data": {"qq": 1}},
                {"type": "shake", "data": None},
                text(" .counter [A&B]"),
            ],
            "self_id": "1",
        },
    ],
)
def test_a_message_reads_the_same_in_every_form(fields):
    message = read(**fields)
    assert message == GroupMessage(2, 3, message.text)
    assert read_group_command(message.text) == GiveAnswer("counter", "[a&b]")


@pytest.mark.parametrize(
    "fields",
    [
        {"message_type": "private"},
        {"post_type": "message_sent"},
        {"post_type": "meta_event", "status": {"good": False}},
        {"sub_type": "anonymous"},
        {"user_id": 1},
        {"user_id": "all"},
        {"group_id": 2**63},
        {"message": "[CQ:at,qq=9] .sortie"},
        {"message": [{"type": "at", "data": {"qq": "9"}}, text(".sortie")]},
        {"message": "[CQ:" * 100_000},
        {"message": None},
    ],
)
def test_anything_else_is_ignored(fields):
    assert read(**fields) is None


@pytest.mark.parametrize(("status", "failed"), [("ok", False), ("async", False), ("failed", True)])
def test_an_actions_result(status, failed):
    frame = {"status": status, "retcode": 0, "data": None, "message": "", "echo": "1"}
    assert read_frame(json.dumps(frame)) == ActionResult(failed)


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        *[(f"{prefix}sortie", AskStatus()) for prefix in ".。!！/\\、．"],
        (" .戰況\n", AskStatus()),
        (".Sortie\u3000ＡＢ23", Link("ab23")),
        (".反击机枪", GiveAnswer("counter", "机枪")),
        (".counter  Heat Hawk", GiveAnswer("counter", "heat hawk")),
        (".盾防", GiveAnswer("shield")),
        (".閃避", GiveAnswer("evade")),
        (".援护", GiveAnswer("cover")),
        (".不援护", GiveAnswer("decline")),
        *[(other, None) for other in ("sortie", ".r d20", ".counters", ".闪避 60", "说 .闪避")],
    ],
)
def test_commands(typed, command):
    assert read_group_command(typed) == command
