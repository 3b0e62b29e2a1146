import re

from app.odds.fairness import FaceCounts
from tests.battle_files import STRIKE, standoff
from tests.drivers.pilots import PilotDriver
from tests.servers import of_kind


def dice_page(campaign, member):
    return member.visitor().get(f"/c/{campaign.id}/dice").raise_for_status().text


def d20s(campaign, reader):
    """How many are plotted under each name that has any."""
    cards = re.findall(r'data-rolls="(\d+)">\s*<h2.*?<bdi>(.*?)<', dice_page(campaign, reader))
    return {name: int(count) for count, name in cards if count != "0"}


def undone(campaign, reader):
    section = re.search(r'(?s)id="undone".*?</section>', dice_page(campaign, reader))[0]
    lines = re.findall(r"(?s)<li.*?</li>", section)
    return [" ".join(re.sub("<.*?>", " ", line).split()) for line in lines]


def exchange(campaign, battle):
    """`A` strikes, and nobody strikes back."""
    campaign.gm.do(battle, **STRIKE)
    campaign.gm.do(battle, "decline", unit="c")
    campaign.gm.do(battle, "evade", unit="b")


def test_chats_d20s_are_plotted_face_by_face_the_dropped_ones_too(campaign, ann):
    dice = campaign.say(ann, ".r 30d20kh1+d6+d100")["rolls"][0]["dice"]
    counts = FaceCounts.of(face for sides, face in dice if sides == 20).counts

    assert d20s(campaign, ann) == {"The whole table": 30, "Ann": 30}
    assert f"came up: {', '.join(map(str, counts))}" in dice_page(campaign, ann)


def test_a_hidden_roll_counts_only_for_those_who_saw_it(campaign, ann, bo):
    campaign.say(ann, ".rh")
    assert [d20s(campaign, each).get("Ann") for each in (ann, campaign.gm, bo)] == [1, 1, None]


def test_a_d20_is_that_of_whoever_played_the_unit_then_not_of_who_set_it_off(campaign, ann, bo):
    battle = campaign.start(standoff(A={"owner": ann.id}))
    exchange(campaign, battle)
    assert d20s(campaign, bo) == {"The whole table": 1, "Ann": 1}

    for owner in (bo.id, None):
        campaign.gm.do(battle, "undo")
        campaign.gm.do(battle, "assign", unit="A", owner=owner)
        exchange(campaign, battle)

    assert d20s(campaign, bo) == {"The whole table": 3, "GM": 1, "Ann": 1, "Bo": 1}


def test_checks_count_in_battle_and_between_battles(campaign, ann, bo):
    gm, battle = PilotDriver(campaign, campaign.gm), campaign.start(standoff(A={"owner": ann.id}))
    call = campaign.gm.do(battle, "call_check", units=["A"], attribute="melee", dc=9)["calls"][0]
    ann.do(battle, "roll_check", call=call["call"], unit="A")
    lin = PilotDriver(campaign, ann).build()
    gm.post(f"calls/{gm.call(asked=[lin], attribute='melee', dc=10)}/rolls/{lin}")

    assert gm.edit(lin, owner=bo.id).owner == bo.id

    assert d20s(campaign, bo) == {"The whole table": 2, "Ann": 2}


def test_an_undone_roll_is_listed_with_a_link_to_its_battle(campaign, ann):
    battle = campaign.start(standoff(A={"owner": ann.id, "pilot": {"name": "Lin"}}))
    exchange(campaign, battle)
    [attack] = of_kind("attack", ann.log(battle))
    assert undone(campaign, ann) == []

    campaign.gm.do(battle, "undo")

    face = attack["blows"][0]["shots"][0]["d20"]["total"]
    assert undone(campaign, ann)[0] == f"Lin Ann To hit d20 {face}"
    assert f'href="/b/{battle}"' in dice_page(campaign, ann)


def test_undone_rolls_come_a_hundred_to_a_page_and_none_is_lost(campaign):
    file = standoff() | {"map": ["." * 12] * 12}
    sheets = {"machine": file["machines"]["b"], "pilot": file["pilots"]["b"]}
    rolled = 0
    for _ in range(2):
        battle = campaign.start(file)
        for _ in range(3):  # Each newcomer rolls for initiative, and again after a tie.
            step = campaign.gm.view(battle)["step"]
            campaign.gm.do(battle, "add", **sheets, side="red", at=[6, 6], count=18)
            rolled += repr(campaign.gm.log(battle, after=step)).count("'faces'")
            campaign.gm.do(battle, "undo")

    pages = [campaign.gm.visitor().get(f"/c/{campaign.id}/dice?page={n}").text for n in (1, 2)]

    assert [text.count('class="thrown"') for text in pages] == [100, rolled - 100]
    assert [f'/b/{battle}">Open this' in text for text in pages] == [True, False]
    assert "?page=2#undone" in pages[0]


def test_the_rolls_of_a_unit_that_is_hidden_again_are_the_gms_alone(campaign, ann):
    battle = campaign.start(standoff(c={"hidden": True, "pilot": {"name": "Ace"}}))
    before = dice_page(campaign, ann)
    campaign.gm.do(battle, "reveal", unit="c")
    call = campaign.gm.do(battle, "call_check", units=["c"], attribute="melee", dc=9)["calls"][0]
    campaign.gm.do(battle, "roll_check", call=call["call"], unit="c")
    assert d20s(campaign, ann)["GM"] == 1

    campaign.gm.do(battle, "undo")

    assert dice_page(campaign, ann) == before
    assert d20s(campaign, campaign.gm)["GM"] == 1
    assert undone(campaign, campaign.gm)[0].startswith("Ace GM Initiative d100")


def test_a_secret_pilots_check_is_the_gms_alone(campaign, ann):
    gm = PilotDriver(campaign, campaign.gm)
    ace = gm.build("Ace", secret="on")
    gm.post(f"calls/{gm.call(asked=[ace], attribute='melee', dc=10)}/rolls/{ace}")
    assert [d20s(campaign, each).get("GM") for each in (campaign.gm, ann)] == [1, None]
