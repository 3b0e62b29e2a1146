"""The API, as a script would use it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from websockets.sync.client import connect

from app.store.codes import new_id

if TYPE_CHECKING:
    from tests.servers.process import Server


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@dataclass
class Member:
    server: "Server"
    id: str | None
    token: str

    def get(self, path, **options):
        return self.server.http.get(path, headers=bearer(self.token), **options)

    def post(self, path, body):
        return self.server.http.post(path, json=body, headers=bearer(self.token))

    def view(self, battle):
        return self.get(f"/api/battles/{battle}").raise_for_status().json()

    def log(self, battle, **query):
        answer = self.get(f"/api/battles/{battle}/log", params=query)
        return answer.raise_for_status().json()["events"]

    def send(self, battle, do, **fields):
        """The response, whatever it is."""
        command = {"id": new_id(), "do": do, **fields}
        return self.post(f"/api/battles/{battle}/commands", command)

    def do(self, battle, do, **fields):
        """The view, after a command that must be accepted."""
        answer = self.send(battle, do, **fields)
        assert answer.is_success, answer.text
        return answer.json()

    def visitor(self, **options):
        """One who has come by this member's personal link."""
        visitor = self.server.visitor(**options)
        assert visitor.post(f"/seat/{self.token}", follow_redirects=False).status_code == 303
        return visitor

    def stream(self, battle, **options):
        address = f"ws://127.0.0.1:{self.server.port}/api/battles/{battle}/stream"
        return connect(address, additional_headers=bearer(self.token), proxy=None, **options)


@dataclass
class Campaign:
    server: "Server"
    id: str
    invite: str
    gm: Member

    def join(self, name):
        seat = self.server.http.post(f"/api/invites/{self.invite}/join", json={"name": name})
        seat = seat.raise_for_status().json()
        return Member(self.server, seat["id"], seat["token"])

    def say(self, member, text, **fields):
        answer = member.post(f"/api/campaigns/{self.id}/chat", {"text": text, **fields})
        assert answer.is_success, answer.text
        return answer.json()

    def start(self, battle_file):
        answer = self.gm.post(f"/api/campaigns/{self.id}/battles", battle_file)
        assert answer.is_success, answer.text
        return answer.json()["id"]
