import html
import re
from dataclasses import dataclass

import pytest

from tests.missions import escort
from tests.servers import Campaign, Member, next_frame


@dataclass
class Played:
    """An escort in which Ann has all of blue."""

    campaign: Campaign
    ann: Member
    id: str

    def gm_does(self, do, **fields):
        return self.campaign.gm.do(self.id, do, **fields)

    def text(self, member, part=""):
        page = member.visitor().get(f"/b/{self.id}{part}").raise_for_status().text
        return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())

    def pushed(self, do, **fields):
        """The frame that Ann's open page gets for the GM's command."""
        step = self.ann.view(self.id)["step"]
        address = f"/c/{self.campaign.id}/socket?battle={self.id}&after={step}"
        with self.ann.visitor().socket(address) as socket:
            next_frame(socket, lambda frame: frame.get("step") == step)
            after = self.gm_does(do, **fields)["step"]
            return next_frame(socket, lambda frame: frame.get("step") == after)


@pytest.fixture
def play(campaign):
    def start(**mission):
        ann = campaign.join("Ann")
        return Played(campaign, ann, campaign.start(escort(ann.id, **mission)))

    return start
