"""Members who send one request after another until the server is gone: in chat, and in battle."""

import json
import zlib
from collections import Counter
from itertools import zip_longest

from tests.battle_files import STRIKE, standoff
from tests.drivers import chat
from tests.drivers.kills.counts import Count


def assert_same(found, expected, what):
    """Names the first difference, since a script has no pytest to do it."""
    for index, (one, other) in enumerate(zip_longest(found, expected)):
        assert one == other, f"{what}, item {index}: found {one}, expected {other}"


def stored_steps(server, battle, since=0):
    """The key, time and events of each later step. Reading SQLite does not wake the battle."""
    query = "SELECT key, created_at, events FROM step WHERE battle_id = ? AND number > ?"
    rows = server.sql(f"{query} ORDER BY number", battle, since)
    return [(key, time, json.loads(zlib.decompress(events))) for key, time, events in rows]


class Writer:
    """Its requests are numbered, and each has its number as its key.

    A subclass has `send(number)`, `stored()`, which lists what the server has, and `counts()`.
    """

    def __init__(self, campaign):
        self.campaign, self.acknowledged, self.unanswered = campaign, 0, 0

    def write(self):
        self.send(self.acknowledged)
        self.acknowledged += 1

    def expected(self, requests):
        """What `stored` gives after that many requests."""
        return [str(number) for number in range(requests)]

    def check(self):
        """The request in doubt is stored whole or not at all. Sent again, it is there once."""
        name, found = type(self).__name__, self.stored()
        if found == self.expected(self.acknowledged + 1):
            self.unanswered += 1
        else:
            assert_same(found, self.expected(self.acknowledged), f"{name} after the kill")
        self.write()
        self.send(max(0, self.acknowledged - 2))  # The killed server had answered this one.
        assert_same(self.stored(), self.expected(self.acknowledged), f"{name} after resending")


class Talker(Writer):
    def send(self, number):
        chat.send(self.campaign, self.campaign.gm, ".r 3d6", id=str(number)).raise_for_status()

    def stored(self):
        query = "SELECT key FROM message WHERE campaign_id = ? ORDER BY number"
        return [key for (key,) in self.campaign.server.sql(query, self.campaign.id)]

    def counts(self):
        return Counter({Count.MESSAGES: self.acknowledged})


class Fighter(Writer):
    """An attack is several steps and some dice in one transaction. Then it is undone."""

    def __init__(self, campaign):
        super().__init__(campaign)
        self.battle = campaign.start(standoff())
        orders = {"side": "red", "reaction": "evade", "cover": "never"}
        self.view = campaign.gm.do(self.battle, "side_orders", **orders)
        self.since = self.view["step"]

    def send(self, number):
        command = {"do": "undo"} if number % 2 else STRIKE
        self.view = self.campaign.gm.do(self.battle, **command, id=str(number))

    def write(self):
        super().write()
        assert self.view["acting"] == (["b", "c"] if self.acknowledged % 2 else ["A"])

    def check(self):
        found = self.campaign.gm.view(self.battle)
        assert found == self.view or found["step"] > self.view["step"], "a battle went back"
        super().check()
        query = "SELECT count(*), max(number) FROM step WHERE battle_id = ?"
        assert self.campaign.server.sql(query, self.battle) == [(self.view["step"],) * 2]

    def stored(self):
        query = "SELECT key FROM step WHERE battle_id = ? AND number > ? ORDER BY number"
        return [key for (key,) in self.campaign.server.sql(query, self.battle, self.since) if key]

    def counts(self):
        return Counter({Count.COMMANDS: self.acknowledged})
