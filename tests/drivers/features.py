"""Real use of every feature in one campaign, so that a release pins each stored format."""

from app.store.codes import new_id
from app.store.repositories import FEATS, HANGAR
from tests.battle_files import GUN, battle_file, sturdy
from tests.drivers.archives import lived_in
from tests.drivers.bots import GM_QQ, bot_at, new_token
from tests.drivers.debriefs import confirm
from tests.drivers.forms import form_in
from tests.drivers.hangars import HangarDriver
from tests.drivers.intermissions import IntermissionDriver
from tests.drivers.pilots import PilotDriver
from tests.drivers.scenarios import EditorDriver, start_lined_up
from tests.drivers.seating import ask_for_seat
from tests.drivers.stories import battle_in, imported_story, stored_story
from tests.pictures import BLUE, plain
from tests.servers import awaited, eventually, of_kind

_AT_THE_GATE = {"units": ["A"], "in": "gate"}
_MISSION = {
    "rules": {"en_per_round": 10, "delay_lasts": "round"},
    "terrains": {
        "f": {
            "name": "Reeds",
            "base": ".",
            "look": "forest",
            "move_cost": 2,
            "modifiers": [{"changes": "ac", "by": 2}, {"changes": "hp_per_round", "by": 5}],
        }
    },
    "zones": {"gate": {"cells": [[1, 0]], "labels": {"zh": "门"}}},
    "objectives": [
        {"winner": "blue", "text": "Hold the gate", "when": {"all": [_AT_THE_GATE, {"round": 9}]}},
        {"winner": "red", "text": "Fall", "when": {"side": "blue", "hp_up_to": 1}, "secret": True},
        {"winner": None, "text": "Nightfall", "when": {"round": 12}},
    ],
    "triggers": [
        {"name": "in", "when": _AT_THE_GATE, "then": [{"do": "say", "unit": "A", "text": "Here"}]},
        {
            "name": "wave",
            "when": {"all": [{"fired": "in"}, {"round": 5}]},
            "then": [{"do": "bring_in", "units": ["s"]}],
        },
    ],
}


def fill(campaign):
    """Returns a player, and a battle that waits for their answer to an attack."""
    player, waiting = lived_in(campaign)
    bay, page, feats = HangarDriver(campaign), campaign.gm.visitor(), f"/c/{campaign.id}/feats"
    bay.edit(bay.park(), files={"picture_file": ("blue.png", plain(BLUE))})
    PilotDriver(campaign, player).build("凌 Lin")
    PilotDriver(campaign, campaign.gm).award(points=3)
    feat = next(iter(bay.records.all(FEATS)))
    renamed = form_in(page.get(f"{feats}/{feat}"), "feat") | {"name": "Old Habit"}
    assert page.post(f"{feats}/{feat}", data=renamed).status_code == 303
    [(won,)] = campaign.server.sql("SELECT id FROM result")
    assert page.post(f"/b/{won}/share").status_code == 303
    _link_a_group(campaign)
    ask_for_seat(campaign, player.id)
    machines = bay.records.all(HANGAR)
    _shop(campaign, player, next(key for key in machines if machines[key].sheet.name == "Lancer"))
    _draw_an_episode(campaign)
    start_lined_up(campaign)
    _play_a_mission(campaign, player)
    _play_by_post(campaign, player)
    _overrule(campaign, player)
    return player, waiting


def play_alone(campaign, player):
    """Until only the player is awaited, so that its view does not change later."""
    address = f"/c/{campaign.id}/scenarios/first-sortie/alone"
    battle = battle_in(player.visitor().post(address, data={"once": new_id()}))

    def waits_for_the_player():
        view = player.view(battle)
        deciding = [*view["acting"], *awaited(view)]
        return {view["units"][unit]["owner"] for unit in deciding} == {player.id}

    with player.stream(battle):  # The autopilot flies only while somebody is there.
        eventually(waits_for_the_player)
    return battle


def _link_a_group(campaign):
    with bot_at(new_token(campaign)) as bot:
        bot.link(campaign, campaign.gm, GM_QQ)
        bot.reply_to(GM_QQ, ".sortie")


def _shop(campaign, player, machine):
    assert IntermissionDriver(campaign, campaign.gm).give(9000).is_redirect
    shopper = IntermissionDriver(campaign, player)
    assert shopper.upgrade(machine).is_redirect
    assert shopper.buy_part(machine).is_redirect


def _draw_an_episode(campaign):
    _, episode, *_ = imported_story(campaign).ids
    page = campaign.gm.visitor()
    assert page.post(f"/c/{campaign.id}/story/episodes/{episode}/opening").is_redirect
    battle = start_lined_up(campaign, episode)
    campaign.gm.do(battle, "finish", winner=None)
    assert confirm(page, battle).is_redirect
    assert stored_story(campaign).attempts[-1].battle == battle


def _play_a_mission(campaign, player):
    """One trigger fires and one does not. `A` stands in reeds, and has used a round of ammo."""
    gunner = {"owner": player.id, "machine": {"weapons": [GUN | {"ammo": 3, "min_mp": 50}]}}
    file = sturdy(battle_file("A..b ...s", A=gunner, s={"hidden": True}))
    file |= _MISSION | {"map": [".f..", "...."]}
    EditorDriver.imported(campaign, file)
    battle = campaign.start(file)
    player.do(battle, "move", unit="A", to=[1, 0])
    player.do(battle, "attack", unit="A", weapon="gun", targets=["b"])
    view = campaign.gm.do(battle, "evade", unit="b")
    assert view["units"]["A"]["ammo_left"] == {"gun": 2}
    assert [each["trigger"] for each in of_kind("trigger_fired", campaign.gm.log(battle))] == ["in"]


def _play_by_post(campaign, player):
    """With no enemy nobody is awaited, so no clock makes its view change later."""
    battle = campaign.start(battle_file("A.", A={"owner": player.id}))
    campaign.gm.do(battle, "pace", pace="post")
    player.do(battle, "queue", unit="A", commands=[{"do": "end", "unit": "A"}])
    assert player.visitor().post(f"/b/{battle}/visit", data={"step": 1}).is_success


def _overrule(campaign, player):
    file = battle_file("Ab.. .cs. ....", A={"owner": player.id}, s={"hidden": True})
    sheets = {"machine": file["machines"]["b"], "pilot": file["pilots"]["b"]}
    battle = campaign.start(file)
    for do, fields in [
        ("set", {"units": ["b"], "hp": "-100", "at": [2, 0]}),
        ("undo", {}),
        ("mask", {"units": ["b"]}),
        ("paint", {"cells": [[3, 2]], "terrain": "~"}),
        ("impose", {"name": "Glare", "modifiers": [], "sides": ["red"], "rounds": 2}),
        ("add", {**sheets, "side": "red", "at": [0, 2]}),
        ("refit", {**sheets, "unit": "c"}),
        ("bring_in", {"units": ["s"]}),
        ("reorder", {"units": ["c"], "before": "b"}),
        ("leave", {"units": ["s"], "how": "retreated"}),
        ("call_check", {"units": ["A", "b"], "attribute": "melee", "dc": 12, "secret": True}),
    ]:
        view = campaign.gm.do(battle, do, **fields)
    player.do(battle, "roll_check", call=view["calls"][0]["call"], unit="A")
    campaign.gm.do(battle, "pause")
