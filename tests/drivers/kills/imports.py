"""The host imports one export again and again. Each arrives as a copy, with ids of its own."""

import re
from collections import Counter

from app.campaign.intermission.ledger import GROUP, LedgerEntry, Reason
from app.store.codes import ID_PATTERN, new_id
from app.store.repositories import LEDGER
from tests.battle_files import STRIKE, standoff
from tests.drivers.archives import every_row, exported
from tests.drivers.kills.counts import Count
from tests.drivers.kills.writers import assert_same
from tests.drivers.pilots import stored
from tests.servers import Campaign

_LEDGER_ENTRIES = 210  # more than one piece holds
_ID = re.compile(rf"(?<![a-z0-9]){ID_PATTERN}(?![a-z0-9])")


def _with_some_play(campaign):
    ann = campaign.join("Ann")
    ann.do(campaign.start(standoff(A={"owner": ann.id})), **STRIKE)
    campaign.say(ann, ".r 3d6")
    gifts = (LedgerEntry(Reason.ADJUSTMENT, {GROUP: n + 1}) for n in range(_LEDGER_ENTRIES))
    with stored(campaign) as session:
        session.connection(execution_options={"begin": "BEGIN IMMEDIATE"})
        LEDGER.add_many(session, campaign.id, {new_id(): gift for gift in gifts})
    return campaign


def _content(server, campaign):
    """Its rows but its own, which has a new name. Ids are numbered, so that copies are equal."""
    tables, numbers = every_row(Campaign(server, campaign, None, None)), {}
    return [
        _ID.sub(lambda found: numbers.setdefault(found[0], f"#{len(numbers)}"), f"{table} {row}")
        for table in tables
        if table != "campaign"
        for row in tables[table]
    ]


class Importer:
    """Make it last: it takes any later campaign for one of its imports."""

    def __init__(self, server):
        original = _with_some_play(server.campaign("Exported"))
        self.server, self.file = server, exported(original)
        self.content = _content(server, original.id)
        self.others = len(self._campaigns())
        self.host = server.visitor()
        self.host.get(f"/host/{server.host_key}")
        self.imported, self.compared, self.unanswered = [], 0, 0
        self.sent = self.seen_storing = None  # the number of the import
        self._cut_off = Counter()

    @property
    def acknowledged(self):
        return len(self.imported)

    def send(self, number):
        answer = self.host.post("/imports", data={"once": str(number)}, files={"file": self.file})
        assert answer.is_redirect, f"import {number} was answered {answer.status_code}"
        return answer.headers["location"].split("/")[2]

    def write(self):
        self.sent = self.acknowledged
        self.imported.append(self.send(self.sent))

    def is_storing(self):
        """Whether an import has stored some of its pieces, but not all."""
        number = self.acknowledged
        storing = bool(self.server.sql("SELECT id FROM campaign WHERE importing"))
        if storing:
            self.seen_storing = number
        return storing

    def published(self):
        return self.server.sql("SELECT count(*) FROM campaign WHERE NOT importing")[0][0]

    def check(self):
        """Before another import, which would itself clear away what a killed one left."""
        assert not self.is_storing(), "an unfinished import is still there after a start"
        found = self._campaigns()[self.others :]
        if len(found) > self.acknowledged:
            self.unanswered += 1
            self.write()
        elif self.sent == self.acknowledged:
            self._cut_off[Count.IMPORTS_CUT_OFF] += 1
            self._cut_off[Count.IMPORTS_PARTLY_STORED] += self.seen_storing == self.sent
        self.sent = self.seen_storing = None
        assert_same(found, self.imported, "imported campaigns")
        if self.imported:
            assert self.send(self.acknowledged - 1) == self.imported[-1], "imported twice"
        self.compare(since=self.compared)

    def compare(self, since=0):
        for campaign in self.imported[since:]:
            assert_same(_content(self.server, campaign), self.content, "an import's rows")
        self.compared = self.acknowledged

    def counts(self):
        return self._cut_off + Counter({Count.IMPORTS: self.acknowledged})

    def _campaigns(self):
        return [key for (key,) in self.server.sql("SELECT id FROM campaign ORDER BY rowid")]
