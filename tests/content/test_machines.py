import re

import pytest

from app.content.catalogue import OFFICIAL_MACHINES, shipped_feats, shipped_machines
from app.content.scenarios import first_sortie
from app.resources import STATIC
from app.rules.feats import FeatKind
from app.rules.labels import label
from app.rules.machines import Environment, Size
from app.rules.weapons import Effect, Method, Shape
from app.views.silhouettes import SILHOUETTES

MACHINES = list(shipped_machines().values())
AIMED = [weapon for machine in MACHINES for weapon in machine.aimed_weapons]
AREA = [weapon for machine in MACHINES for weapon in machine.area_weapons]
ABILITIES = {name for machine in MACHINES for name in machine.abilities}


def test_only_the_zaku_is_the_sources_and_it_has_the_sources_figures():
    (zaku,) = (shipped_machines()[key] for key in OFFICIAL_MACHINES)
    assert (zaku.hp, zaku.en, zaku.attack, zaku.defense) == (864, 60, 13, 13)
    assert (zaku.mobility, zaku.move, zaku.shield, zaku.abilities) == (16, 5, True, ())
    assert (zaku.suited, zaku.half_suited) == (("space", "ground"), ("underwater",))
    assert [(w.method, w.range, str(w.dice), w.en, w.ab, w.crit) for w in zaku.weapons] == [
        ("melee", (1, 1), "35d10", 8, 0, 20),
        ("shooting", (3, 3), "60d10", 22, -10, 20),
        ("shooting", (2, 4), "24d10", 8, -2, 19),
        ("shooting", (3, 5), "40d10", 16, -5, 20),
    ]
    assert {(w.effect, w.shots, w.locks) for w in zaku.weapons} == {("physical", 1, 1)}


def test_the_first_sorties_own_zaku_is_the_catalogues():
    flown = {unit.machine for unit in first_sortie().battle.units.values()}
    assert flown == {shipped_machines()["zaku"]}


def test_between_them_the_machines_use_every_rule():
    assert {machine.size for machine in MACHINES} == set(Size)
    assert {where for machine in MACHINES for where in machine.suited} == set(Environment)
    for trait in ("half_suited", "weak_points", "life_support", "shield"):
        assert {bool(getattr(machine, trait)) for machine in MACHINES} == {True, False}, trait


def test_between_them_the_weapons_use_every_rule():
    assert {weapon.effect for weapon in AIMED} == set(Effect)
    assert {weapon.method for weapon in AIMED} == set(Method)
    assert {weapon.shots for weapon in AIMED} == {1, 2, 3, 4}
    assert any(weapon.locks > 1 for weapon in AIMED)
    assert any(weapon.crit < 20 for weapon in AIMED)
    assert {weapon.shape for weapon in AREA} == set(Shape)


def test_every_ability_is_shipped_and_some_are_special_actions():
    abilities = [shipped_feats()[name] for name in ABILITIES]
    assert {ability.kind for ability in abilities} == {FeatKind.ABILITY}
    assert {ability.action is None for ability in abilities} == {True, False}


@pytest.mark.parametrize("machine", MACHINES, ids=lambda machine: machine.name)
def test_a_machine_can_pay_for_its_weapons_and_is_named_in_both_languages(machine):
    assert max(weapon.en for weapon in machine.weapons) <= machine.en
    for sheet in (machine, *machine.weapons):
        assert re.fullmatch("[A-Z][ -~]+", label(sheet.name, sheet.labels, "en"))
        assert re.match("[一-鿿]", label(sheet.name, sheet.labels, "zh"))


def test_each_machine_has_a_silhouette_of_its_own_and_each_is_drawn():
    chosen = [machine.silhouette for machine in MACHINES]
    drawn = re.findall(r'<symbol id="(\w+)"', (STATIC / "symbols.svg").read_text("utf-8"))
    assert len(set(chosen)) == len(chosen)
    assert set(chosen) <= set(SILHOUETTES) <= set(drawn)
