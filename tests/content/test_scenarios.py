import json
from dataclasses import replace

import pytest

from app.content.catalogue import shipped_feats, shipped_machines
from app.content.scenarios import first_sortie, shipped_scenarios
from app.formats.battle_file import read_scenario
from app.rules.battle import Battle
from app.rules.footing import environment_of
from app.rules.machines import Size
from app.rules.movement import routes
from app.rules.units import feats_of

every_scenario = pytest.mark.parametrize("shipped", shipped_scenarios(), ids=lambda each: each.key)


def all_units(scenario):
    return [*scenario.battle.units.values(), *scenario.battle.hidden.values()]


def test_they_teach_the_game_in_order():
    ground, coast, space, capture, newtype = (each.scenario for each in shipped_scenarios())
    assert ground == first_sortie()
    met = {environment_of(coast.battle.board, unit) for unit in all_units(coast)}
    assert met == {"ground", "surface", "underwater", "air"}
    assert {unit.side for unit in all_units(space) if unit.machine.size is Size.SHIP} == {
        "blue",
        "red",
    }
    assert any(space.battle.units[seat].aboard for seat in space.seats)
    assert "mercy" in capture.staging.briefing
    (masked,) = (newtype.battle.units[key] for key in newtype.masked)
    assert (masked.machine.size, masked.pilot.awakened) == (Size.LARGE, True)
    assert set(newtype.waves) == set(newtype.battle.hidden) != set()


@every_scenario
def test_its_document_is_a_whole_battle_file(shipped):
    assert read_scenario(json.dumps(shipped.document).encode()) == shipped.scenario


@every_scenario
def test_its_machines_and_feats_are_the_catalogues(shipped):
    for unit in all_units(shipped.scenario):
        assert unit.machine in shipped_machines().values()
        assert unit.feats == feats_of(unit.machine, unit.pilot, shipped_feats())


@every_scenario
def test_it_seats_four_to_six(shipped):
    assert 4 <= len(shipped.scenario.seats) <= 6


@every_scenario
def test_a_zaku_can_walk_from_every_seat_to_every_enemy(shipped):
    scenario = shipped.scenario
    enemies = {unit.at for unit in all_units(scenario) if unit.at and unit.side == "red"}
    for seat in (unit for unit in all_units(scenario) if unit.at and unit.id in scenario.seats):
        tireless = replace(seat, machine=replace(shipped_machines()["zaku"], move=100))
        alone = Battle(scenario.battle.board, {seat.id: tireless})
        assert enemies <= set(routes(alone, tireless, seat.mode))


@every_scenario
def test_it_starts_at_a_table(shipped, campaign):
    battle = campaign.start(shipped.document)
    assert campaign.gm.visitor().get(f"/b/{battle}").status_code == 200
