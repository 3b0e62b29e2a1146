"""A campaign with something on every page. All that its members wrote is in Chinese."""

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.content.catalogue import shipped_machines
from app.formats.episodes import Episode, SceneLine, Speaker
from app.formats.overrides import Origin
from app.rules.feats import Feat
from app.rules.pilots import Pilot
from app.store.repositories import FEATS, HANGAR, JOURNAL, PILOTS
from tests.battle_files import GUN, HAWK, battle_file, sturdy
from tests.drivers.debriefs import SHOCK, StoredRecords, confirm
from tests.drivers.intermissions import IntermissionDriver
from tests.drivers.pilots import PilotDriver
from tests.drivers.replays import shared
from tests.drivers.scenarios import EditorDriver, start_lined_up
from tests.drivers.seating import give_role
from tests.drivers.stories import change
from tests.feats import modifier

WEAPONS = [HAWK | {"name": "热能斧"}, GUN | {"name": "机枪"}, SHOCK | {"name": "电磁脉冲"}]
STRIKE = {"unit": "A", "weapon": "热能斧", "targets": ["b"]}


class Stock:
    def __init__(self, server):
        self.campaign = campaign = server.campaign("灰烬之潮")
        self.gm, self.player = campaign.gm, campaign.join("小雨")
        self.friend = campaign.join("一个名字特别特别长的玩家")
        self.spectator = give_role(campaign, campaign.join("观众甲"), "spectator")
        self.empty = server.campaign("空白战役")
        self._gm_page, self._records = self.gm.visitor(), StoredRecords(campaign)
        self._add_records()
        self.scenario = EditorDriver.imported(campaign, self._file()).id
        self.episode = EditorDriver.imported(campaign, self._file()).id
        scene = SceneLine("黎明。"), SceneLine("守住山口！", speaker="captain")
        change(
            campaign,
            episodes=(Episode(self.episode, scene),),
            speakers={"captain": Speaker("舰长")},
        )
        self.confirmed, self.unconfirmed = self._won(), self._won()
        assert confirm(self._gm_page, self.confirmed).is_redirect
        self.watch = shared(self._gm_page, self.confirmed)
        self.by_post = self._by_post()
        self.shipped = start_lined_up(campaign, "stern-chase")
        self.battle = campaign.start(sturdy(self._file()))
        self.gm.do(self.battle, "attack", **STRIKE)
        self.gm.do(self.battle, "evade", unit="b")
        self.gm.do(self.battle, "end", unit="b")
        for text in "林夏，出击！", ".r 4d6kh3 躲开落石", "（我去倒杯水）", ".rh d20":
            campaign.say(self.player, text)

    def _add_records(self):
        add, models = self._records.add, shipped_machines()
        self.machine = add(HANGAR, HangarMachine(models["zaku"], damage=300, notes="左肩涂红"))
        add(HANGAR, HangarMachine(models["white_base"], Standing.SECRET))
        self.feat = add(FEATS, Feat("鹰眼", modifiers=(modifier("ab", 1),)))
        self.pilot = add(PILOTS, CampaignPilot(Pilot("林夏"), self.player.id, self.machine))
        self.other_pilot = add(PILOTS, CampaignPilot(Pilot("阿波"), self.friend.id))
        intermission = IntermissionDriver(self.campaign, self.gm)
        intermission.switch()
        intermission.give(5000, note="补给")
        intermission.upgrade(self.machine)
        intermission.buy_part(self.machine)
        self.note = add(JOURNAL, Note(self.player.id, "第一天，山口有雾。"))
        PilotDriver(self.campaign, self.gm).call(asked=[self.pilot], attribute="melee", dc=10)

    def _file(self):
        machine = {"name": "扎古２", "weapons": WEAPONS}
        ours = {"machine": machine, "pilot": {"name": "林夏"}, "owner": self.player.id}
        theirs = {"machine": machine, "pilot": {"name": "典狱长"}}
        hidden = {"machine": machine, "pilot": {"name": "伏兵"}, "hidden": True, "wave": "增援"}
        file = battle_file("..#...~~ .Ab....~ ......c. ........", A=ours, b=theirs, c=hidden)
        return file | {"title": "山口遭遇战", "briefing": "守住山口。"}

    def _by_post(self):
        """The player has missed an attack, and it is still the GM's turn."""
        file = self._file()
        file["units"][2] |= {"hidden": False, "wave": None}
        battle = self.campaign.start(sturdy(file) | {"order": ["b", "c", "A"]})
        self.gm.do(battle, "pace", pace="post")
        self.gm.do(battle, "attack", unit="b", weapon="热能斧", targets=["A"])
        return battle

    def _won(self):
        file = self._file()
        battle = self._records.start(file, A=Origin(self.pilot, self.machine))
        self.campaign.say(self.player, "看招！")
        self.gm.do(battle, "area_attack", unit="A", weapon="电磁脉冲")
        self.gm.do(battle, "finish", winner="blue")
        return battle
