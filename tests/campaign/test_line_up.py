from dataclasses import replace

import pytest

from app.campaign.hangar import HangarMachine
from app.campaign.pilots.pilot import CampaignPilot, Fate
from app.campaign.scenarios.assets import CampaignAssets, in_campaign, origins_of
from app.campaign.scenarios.line_up import SeatAssignment, autopilot_seats, lined_up, usual_line_up
from app.campaign.scenarios.validation import faults
from app.content.catalogue import shipped_machines
from app.content.scenarios import shipped_scenarios
from app.formats.overrides import Origin
from app.rules.feats import Feat
from app.rules.machines import Environment
from app.rules.pilots import Pilot
from app.rules.units import Mode
from tests.boards import LARGE, SHIP, ZAKU, zaku
from tests.campaign.drafts import drafted, places

PLANE = zaku(suited=(Environment.AIR,), half_suited=())
TANK = zaku(suited=(Environment.GROUND,), half_suited=())


def squad(*machines, **changes):
    """Player `p0` has `pilot0`, who flies `machine0`, and so on. None leaves a pilot on foot."""
    numbers = range(len(machines))
    pilots = {
        f"pilot{n}": CampaignPilot(Pilot(f"Pilot {n}"), f"p{n}", f"machine{n}") for n in numbers
    }
    hangar = {f"machine{n}": HangarMachine(machines[n]) for n in numbers if machines[n]}
    return replace(
        CampaignAssets(pilots, hangar, players=tuple(f"p{n}" for n in numbers)), **changes
    )


def filled(draft, assets):
    return lined_up(draft, assets, usual_line_up(draft, assets))


def test_a_pilot_takes_a_seat_in_their_own_machine_with_its_damage():
    assets = squad(ZAKU, hangar={"machine0": HangarMachine(zaku(hp=1000), damage=300)})
    draft = filled(drafted("A..b", A={"hp": 5, "en": 1, "mp": 130}), assets)
    scenario = in_campaign(draft, assets)
    unit = scenario.battle.units["A"]
    assert (unit.pilot.name, unit.at, unit.hp, unit.en, unit.mp) == (
        "Pilot 0",
        (0, 0),
        700,
        60,
        130,
    )
    assert scenario.owners == {"A": "p0"}
    assert origins_of(draft, assets) == {"A": Origin("pilot0", "machine0")}


def test_a_pilot_on_foot_flies_the_seats_machine():
    draft = filled(drafted("A..b", A={"machine": {"name": "Loaner"}}), squad(None))
    assert in_campaign(draft, squad(None)).battle.units["A"].machine.name == "Loaner"
    assert origins_of(draft, squad(None)) == {"A": Origin("pilot0", None)}


def test_the_campaigns_feats_win_and_the_files_fill_the_gaps():
    draft = drafted("A.b", b={"pilot": {"feats": ["ace", "sly"]}})
    draft = replace(draft, feats=(Feat("ace", "the file's"), Feat("sly", "the file's")))
    unit = in_campaign(draft, CampaignAssets(feats=(Feat("ace", "ours"),))).battle.units["b"]
    assert [feat.text for feat in unit.feats] == ["ours", "the file's"]


def test_a_player_without_a_fit_pilot_gets_a_stand_in():
    assets = squad(ZAKU, ZAKU)
    wounded = replace(assets.pilots["pilot0"], fate=Fate.WOUNDED)
    assets = replace(assets, pilots={**assets.pilots, "pilot0": wounded})
    draft = filled(drafted("ABC.d"), assets)
    assert in_campaign(draft, assets).owners == {"A": "p1", "B": "p0"}


@pytest.mark.parametrize(("players", "flown"), [(1, "BCD"), (3, "D"), (4, "")])
def test_the_autopilot_brings_a_squad_up_to_four_and_other_seats_are_dropped(players, flown):
    draft, assets = drafted("ABCDE.f"), squad(*[ZAKU] * players)
    assert list(autopilot_seats(draft, usual_line_up(draft, assets))) == list(flown)
    assert in_campaign(filled(draft, assets), assets).battle.order == tuple("ABCDf")


def test_until_there_are_pilots_every_stand_in_is_kept():
    assert usual_line_up(drafted("AB.c"), CampaignAssets(players=("p0",))) == [
        SeatAssignment(player="p0"),
        SeatAssignment(),
    ]


def test_a_seat_that_names_its_owner_is_theirs():
    line_up = usual_line_up(drafted("AB.c", B={"owner": "p0"}), squad(ZAKU, ZAKU))
    assert [assignment.pilot for assignment in line_up] == ["pilot1", "pilot0"]


def test_a_pilot_who_is_on_the_map_already_takes_no_seat():
    draft, assets = drafted("AB.c", B={"seat": False}), squad(ZAKU)
    draft = draft.with_pieces([replace(draft.piece("B"), pilot="pilot0", owner="p0")])
    assert usual_line_up(draft, assets) == [SeatAssignment(on_autopilot=True)]


def test_more_pilots_than_seats_stand_beside_them_and_initiative_is_rolled():
    draft = filled(drafted("#A.b"), squad(ZAKU, ZAKU))
    assert places(draft) == {"A": (1, 0), "b": (3, 0), "u1": (2, 0)}
    assert in_campaign(draft, squad(ZAKU, ZAKU)).battle.order == ()


def test_a_big_machine_makes_way_for_its_neighbours():
    draft = filled(drafted("AB.c .... ...."), squad(LARGE, ZAKU))
    assert places(draft) == {"A": (0, 1), "B": (1, 0), "c": (3, 0)}


def test_a_machine_leaves_a_place_that_does_not_suit_it_without_taking_anothers():
    draft = filled(drafted("AB.c", A={"under": "~"}), squad(TANK, TANK))
    assert places(draft) == {"A": (2, 0), "B": (1, 0), "c": (3, 0)}


def test_a_machine_takes_the_mode_that_suits_it():
    draft = filled(drafted("AB.c", B={"mode": "fly"}), squad(PLANE, TANK))
    assert [seat.mode for seat in draft.seat_pieces] == [Mode.FLY, Mode.WALK]


def test_a_machine_that_nowhere_suits_keeps_its_seat():
    draft = filled(drafted("A*b", A={"under": "*"}, b={"under": "*"}), squad(TANK))
    assert places(draft)["A"] == (0, 0)


def test_seats_aboard_a_ship_stay_aboard_but_a_pilots_own_ship_does_not():
    aboard = {"at": None, "aboard": "S"}
    ship = {"machine": {"size": "ship"}, "seat": False}
    draft = drafted("S.......c AB....... ......... .........", S=ship, A=aboard, B=aboard)
    draft = filled(draft, squad(ZAKU, SHIP))
    assert [(seat.at, seat.aboard) for seat in draft.seat_pieces] == [(None, "S"), ((4, 0), None)]


@pytest.mark.parametrize("shipped", shipped_scenarios(), ids=lambda shipped: shipped.key)
def test_every_shipped_scenario_takes_six_pilots_of_any_kind(shipped):
    keys = ("gundam", "big_zam", "dopp", "gogg", "guntank", "ball")
    assets = squad(*(shipped_machines()[key] for key in keys))
    scenario = in_campaign(filled(shipped.scenario, assets), assets)
    assert sorted(scenario.owners.values()) == list(assets.players)
    assert faults(scenario, assets) == []
