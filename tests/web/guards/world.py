"""A campaign with one of everything, and everyone who might ask for it. Each is made when wanted.

An attribute that is named like a route's parameter is the real value for it.
"""

import re
from functools import cached_property

from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.content.catalogue import shipped_machines
from app.formats.pictures import read_picture
from app.rules.board import CustomTerrain, Terrain
from app.rules.feats import Feat
from app.rules.pilots import Pilot
from app.store import pictures
from app.store.codes import new_id
from app.store.repositories import FEATS, HANGAR, JOURNAL, PILOTS, TERRAINS
from app.web.incoming.cookies import seat_cookie
from tests.battle_files import standoff
from tests.drivers.pilots import PilotDriver, stored
from tests.drivers.scenarios import EditorDriver
from tests.drivers.seating import ask_for_seat, change_seat, give_role, host_cookie
from tests.drivers.stories import begun_story, silent_speaker
from tests.feats import modifier
from tests.pictures import plain
from tests.servers import bearer

OUTSIDERS = ("stranger", "removed", "rival", "claimant", "host")
MEMBERS = ("spectator", "player", "owner", "gm")


class World:
    version, path, language, model, format = "any", "js/page.js", "zh", "zaku", "csv"

    def __init__(self, server):
        self.server, self.campaign = server, server.campaign()
        self.campaign_id, self.invite = self.campaign.id, self.campaign.invite
        self.gm, self.key = self.campaign.gm, server.host_key

    def credentials(self, who):
        """For the pages and the API at once. Any token is offered as this campaign's cookie."""
        if who == "stranger":
            return {}
        if who == "host":
            return bearer(self.key) | {"Cookie": host_cookie(self.server)}
        token = self._claim[0] if who == "claimant" else getattr(self, who).token
        campaigns = [self.campaign_id, *([self.elsewhere.campaign_id] if who == "rival" else [])]
        cookies = "; ".join(f"{seat_cookie(each)}={token}" for each in campaigns)
        return bearer(token) | {"Cookie": cookies}

    def page(self, path, who="gm"):
        return self.server.http.get(path, headers=self.credentials(who)).raise_for_status()

    def add_record(self, repository, value, deleted=False):
        with stored(self.campaign) as session:
            key = repository.add(session, self.campaign_id, new_id(), value).id
            if deleted:
                repository.delete(session, self.campaign_id, key)
        return key

    @cached_property
    def elsewhere(self):
        return World(self.server)

    @property
    def rival(self):
        return self.elsewhere.gm

    @cached_property
    def owner(self):
        return self.campaign.join("Ann")

    @cached_property
    def player(self):
        return self.campaign.join("Bo")

    @cached_property
    def spectator(self):
        return give_role(self.campaign, self.campaign.join("Cy"), "spectator")

    @cached_property
    def removed(self):
        """A GM in their day."""
        member = give_role(self.campaign, self.campaign.join("Di"), "gm")
        assert change_seat(self.gm.visitor(), self.campaign, member.id, "removal").is_redirect
        return member

    @cached_property
    def _claim(self):
        visitor, _, address = ask_for_seat(self.campaign, self.owner.id)
        return *visitor.cookies.values(), address.rpartition("/")[2]

    @cached_property
    def claim_id(self):
        return self._claim[1]

    @cached_property
    def member_id(self):
        return self.owner.id

    @property
    def token(self):
        return self.owner.token

    @cached_property
    def battle_id(self):
        """The owner's unit `A` is to act."""
        return self.campaign.start(standoff(A={"owner": self.owner.id}))

    @cached_property
    def finished_id(self):
        battle = self.campaign.start(standoff(A={"owner": self.owner.id}))
        self.gm.do(battle, "finish", winner="blue")
        return battle

    @cached_property
    def shared_id(self):
        battle = self.campaign.start(standoff(A={"machine": {"picture": self.picture_id}}))
        self.gm.do(battle, "finish", winner="blue")
        assert self.gm.visitor().post(f"/b/{battle}/share").is_redirect
        return battle

    @cached_property
    def secret(self):
        return re.search(r"/watch/(\w+)", self.page(f"/b/{self.shared_id}/share").text)[1]

    @cached_property
    def message_id(self):
        return self.campaign.say(self.owner, "Hello")["id"]

    @cached_property
    def machine_id(self):
        return self.add_record(HANGAR, HangarMachine(shipped_machines()["zaku"], damage=1))

    @cached_property
    def pilot_id(self):
        return self.add_record(PILOTS, CampaignPilot(Pilot("Lin"), self.owner.id))

    @cached_property
    def feat_id(self):
        return self.add_record(FEATS, Feat("Keen", modifiers=(modifier("ab", 1),)))

    @cached_property
    def terrain_id(self):
        return self.add_record(TERRAINS, CustomTerrain("Marsh", Terrain.GROUND, move_cost=3))

    @cached_property
    def note_id(self):
        return self.add_record(JOURNAL, Note(self.owner.id, "Day one"))

    @cached_property
    def call_id(self):
        return PilotDriver(self.campaign, self.gm).call(
            asked=[self.pilot_id], attribute="melee", dc=10
        )

    @cached_property
    def scenario_id(self):
        return EditorDriver.imported(self.campaign, standoff(A={"seat": True})).id

    @cached_property
    def episode_id(self):
        return begun_story(self.campaign).episodes[0].id

    @cached_property
    def speaker_id(self):
        return silent_speaker(self.campaign)

    @cached_property
    def picture_id(self):
        with stored(self.campaign) as session:
            return pictures.add(session, self.campaign_id, read_picture(plain(), 512))


RECORDS = [name for name in vars(World) if name.endswith("_id")]
