import pytest

from tests.battle_files import GUN, HAWK, STRIKE, battle_file, standoff, sturdy
from tests.servers import awaited, refusal

LINE = {"name": "line", "method": "area", "shape": "line", "reach": 2, "damage": 9, "en": 1}
BLAST = LINE | {"name": "blast", "shape": "blast", "reach": 1, "range": [1, 1]}
ARSENAL = {
    "labels": {"zh": "全装"},
    "move": 1,
    "suited": ["ground", "air"],
    "weapons": [HAWK | {"shots": 2, "labels": {"zh": "热能斧"}}, GUN | {"locks": 2}, LINE, BLAST],
}
CARRIER = {"size": "ship", "weak_points": [[1, 1]]}


def fleet():
    picture = """
        S...Ab
        ....Dc
        ......
        ......"""
    specs = {"A": {"machine": ARSENAL}, "S": {"machine": CARRIER}}
    return sturdy(battle_file(picture, order="ADbcS", **specs))


def test_a_view_holds_the_state_of_the_contract(campaign):
    ann = campaign.join("Ann")
    view = ann.view(campaign.start(battle_file("A.b", b={"hp": 5, "pilot": {"named": False}})))

    state = {"round": 1, "order": ["A", "b"], "acting": ["A"], "waiting": [], "captured": []}
    grunt = {"hp": 5, "en": 60, "mp": None, "at": [2, 0], "mode": "walk", "status": "active"}
    assert state.items() <= view.items()
    assert grunt.items() <= view["units"]["b"].items()
    assert (view["step"], view["map"], view["sides"]) == (1, ["..."], ["blue", "red"])
    assert view["you"] == {"id": ann.id, "role": "player"}


def test_the_open_attack_is_shown_to_everyone(campaign):
    battle = campaign.start(standoff())
    campaign.gm.do(battle, **STRIKE)
    campaign.gm.do(battle, "shield", unit="b")

    view = campaign.join("Ann").view(battle)

    assert view["waiting"] == [{"unit": "c", "for": "cover"}]
    assert view["attack"] == {
        "strikes": [{"unit": "A", "weapon": "hawk", "mercy": False}],
        "targets": ["b"],
        "reactions": {"b": "shield"},
        "coverers": {},
    }


def test_the_sheets_in_a_view_make_the_same_battle_again(campaign):
    view = campaign.gm.view(campaign.start(fleet()))
    file = {
        "format": 1,
        "map": view["map"],
        "order": view["order"],
        "machines": dict(enumerate(view["machines"])),
        "pilots": dict(enumerate(view["pilots"])),
        "units": [
            {"id": key, "side": unit["side"], "at": unit["at"]}
            | {sheet: str(unit[sheet]) for sheet in ("machine", "pilot")}
            for key, unit in view["units"].items()
        ],
    }
    assert campaign.gm.view(campaign.start(file)) == view


@pytest.mark.parametrize(
    ("earlier", "unit", "kinds"),
    [
        ([], "A", {"move", "attack", "area_attack", "dock", "delay", "end"}),
        ([STRIKE], "b", {"counter", "shield", "evade"}),
        ([STRIKE], "c", {"cover", "decline"}),
        ([STRIKE | {"joint": True}], "A", {"fire", "cancel"}),
    ],
)
def test_every_option_and_move_that_is_offered_is_accepted(campaign, earlier, unit, kinds):
    def reach_the_prompt():
        battle = campaign.start(fleet())
        for command in earlier:
            campaign.gm.do(battle, **command)
        return battle

    prompts = campaign.gm.view(reach_the_prompt())["prompts"]
    [prompt] = [each for each in prompts if each["unit"] == unit]
    offered = prompt["options"] + [
        {"do": "move", "unit": unit, "to": to, "mode": mode}
        for mode, cells in prompt["moves"].items()
        for to in cells
    ]

    assert {command["do"] for command in offered} == kinds
    for command in offered:
        campaign.gm.do(reach_the_prompt(), **command, prompt=prompt["token"])


def test_the_moves_of_a_docked_unit_are_where_it_may_launch_to(campaign):
    gm, battle = campaign.gm, campaign.start(fleet())
    assert gm.do(battle, "dock", unit="A", ship="S")["units"]["A"]["status"] == "docked"
    for unit in "DbcS":
        view = gm.do(battle, "end", unit=unit)

    to = view["prompts"][0]["moves"]["fly"][0]

    assert gm.do(battle, "launch", unit="A", to=to, mode="fly")["units"]["A"]["at"] == to


def test_a_refusal_says_why_in_the_language_of_the_asker_and_changes_nothing(server, campaign):
    gm, battle = campaign.gm, campaign.start(standoff())
    before = gm.view(battle)

    def message(language):
        answer = server.http.post(
            f"/api/battles/{battle}/commands",
            json=STRIKE | {"id": "1", "weapon": "gun"},
            headers={"Authorization": f"Bearer {gm.token}", "Accept-Language": language},
        )
        assert refusal(answer) == (409, "out_of_range")
        return answer.json()["message"]

    assert message("fr, en;q=0.8, zh;q=0.5") == "Out of range: 1 away, needs 2–4."
    assert "射程" in message("zh-CN,zh;q=0.9,en;q=0.8")
    assert gm.view(battle) == before


def test_the_gm_finishes_a_battle_between_attacks_and_then_nothing_more_is_played(campaign):
    gm, battle = campaign.gm, campaign.start(standoff(c={"hp": 0}))
    assert awaited(gm.do(battle, **STRIKE)) == ["b"]
    assert refusal(gm.send(battle, "finish", winner="blue")) == (409, "attack_open")
    gm.do(battle, "evade", unit="b")

    view = gm.do(battle, "finish", winner="blue")

    assert (view["winner"], view["captured"]) == ("blue", ["c"])
    assert view["acting"] == view["prompts"] == []
    assert refusal(gm.send(battle, "end", unit="b")) == (409, "battle_over")
