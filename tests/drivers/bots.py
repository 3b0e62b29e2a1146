"""A stand-in for a QQ bot program. nonebot's adapter checks the frames that it sends and gets."""

import json
from base64 import b64decode
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from nonebot.adapters.onebot.v11 import Adapter, GroupMessageEvent, Message, MessageSegment
from pydantic import TypeAdapter
from websockets.sync.client import connect

from tests.pictures import opened
from tests.servers import PATIENCE, bearer

BOT, GROUP, GM_QQ, ANN_QQ, BO_QQ = 10001, 987654321012, 20000, 20001, 20002

_ids = count(1)


@dataclass
class Post:
    group: int
    mentions: list[int]
    text: str
    png: bytes | None

    @property
    def picture(self):
        return opened(self.png)


def new_token(campaign):
    return campaign.gm.post(f"/api/campaigns/{campaign.id}/bot", None).raise_for_status().json()


def new_code(campaign, member):
    answer = member.post(f"/api/campaigns/{campaign.id}/bot/code", None)
    return answer.raise_for_status().json()["code"]


def group_event(sender, text, group=GROUP):
    event = {
        "time": 1_900_000_000,
        "self_id": BOT,
        "post_type": "message",
        "message_type": "group",
        "sub_type": "normal",
        "message_id": next(_ids),
        "group_id": group,
        "user_id": sender,
        "anonymous": None,
        "message": [{"type": "text", "data": {"text": text}}],
        "raw_message": text,
        "font": 14,
        "sender": {"user_id": sender, "nickname": "Somebody", "role": "member"},
    }
    assert isinstance(Adapter.json_to_event(dict(event)), GroupMessageEvent)
    return event


@contextmanager
def bot_at(access, role="Universal"):
    headers = bearer(access["token"]) | {"X-Self-ID": str(BOT), "X-Client-Role": role}
    with connect(access["url"], additional_headers=headers, proxy=None, max_size=None) as socket:
        bot = StandInBot(socket)
        bot.send({"self_id": BOT, "post_type": "meta_event", "meta_event_type": "lifecycle"})
        yield bot


class StandInBot:
    def __init__(self, socket):
        self.socket, self.status = socket, "ok"

    def send(self, frame):
        self.socket.send(json.dumps(frame, ensure_ascii=False))

    def hear(self, sender, text, group=GROUP):
        self.send(group_event(sender, text, group))

    def reply_to(self, sender, text, group=GROUP):
        self.hear(sender, text, group)
        return self.next_post()

    def link(self, campaign, member, number):
        reply = self.reply_to(number, f".sortie {new_code(campaign, member)}")
        assert reply.mentions == [number]

    def next_post(self):
        action = json.loads(self.socket.recv(PATIENCE))
        retcode = 0 if self.status == "ok" else 1200
        self.send({"status": self.status, "retcode": retcode, "data": None, "echo": action["echo"]})
        assert (action["action"], set(action["params"])) == (
            "send_group_msg",
            {"group_id", "message"},
        )
        assert isinstance(action["params"]["message"], list)
        message = TypeAdapter(Message).validate_python(action["params"]["message"])
        mentions, text = [each.data["qq"] for each in message["at"]], message.extract_plain_text()
        files = [each.data["file"] for each in message["image"]]
        png = b64decode(files[0].removeprefix("base64://"), validate=True) if files else None
        # The same message, as the adapter itself would write it.
        assert [each.data for each in message["at", :]] == [
            MessageSegment.at(int(number)).data for number in mentions
        ]
        assert files == ([MessageSegment.image(png).data["file"]] if png else [])
        return Post(action["params"]["group_id"], list(map(int, mentions)), text.strip(), png)
