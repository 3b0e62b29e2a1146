"""What must hold at every step of any battle."""

from collections import Counter
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from pydantic import TypeAdapter

from app.rules.battle import Battle
from app.rules.commands import Command
from app.rules.dice import FairDice
from app.rules.events import Event
from app.rules.footing import Footing, footing_of
from app.rules.machines import Size
from app.rules.options import questions
from app.rules.play import play
from app.rules.units import Status
from tests.feats import OF_A_BLOW
from tests.random_battles import sample_steps


@pytest.fixture
def battles():
    return [outcome.battle for _, _, outcome in sample_steps()]


@pytest.fixture
def events():
    return [event for _, _, outcome in sample_steps() for event in outcome.events]


def test_random_play_gives_every_command_and_every_event(events):
    commands = {type(command).__name__ for _, command, _ in sample_steps()}
    assert {kind.__name__ for kind in get_args(Command)} - commands == {"Finish"}
    happened = {type(event).__name__ for event in events}
    assert {kind.__name__ for kind in get_args(Event)} - happened == {"Finished"}


def test_random_play_reaches_the_rare_mechanics(battles, events):
    attacks = [event for event in events if event.kind == "attack"]
    hits = [rolled for attack in attacks for rolled in attack.blows if rolled.hits]
    seen = {
        "burst": any(hit.hits > 1 for hit in hits),
        "multi-lock": any(not hit.blow.first_target for hit in hits),
        "joint": any(len(attack.en) > 1 for attack in attacks),
        "counter": any(attack.counter for attack in attacks),
        "cover": any(hit.blow.victim != hit.blow.target for hit in hits),
        "weak point": any(hit.blow.formula.weak_point for hit in hits),
        "super strike": any(hit.blow.super_strike for hit in hits),
        "morale step": any(hit.blow.die_steps for hit in hits),
        "mercy": any(hit.blow.mercy for hit in hits),
        "wreck": any(hit.blow.at_wreck for hit in hits),
        "every modifier of a blow": {stat for hit in hits for stat, _ in hit.blow.modifiers}
        == set(OF_A_BLOW),
        "dice once": any(hit.blow.dice_once and hit.hits > 1 for hit in hits),
        "terrain": any(term.name == "t0" for hit in hits for _, term in hit.blow.modifiers),
        "last shot": any(paid.ammo_left == 0 for attack in attacks for paid in attack.en),
        "a delay for the round": any(battle.former_places for battle in battles),
        "three sides": any(len(battle.sides) == 3 for battle in battles),
    }
    assert [mechanic for mechanic, reached in seen.items() if not reached] == []
    footings = {footing_of(each.board, unit) for each in battles for unit in each.on_board}
    assert footings == set(Footing)


def test_somebody_has_a_decision_to_make_while_anybody_is_in_action(battles):
    for battle in battles:
        assert bool(questions(battle)) == any(unit.in_action for unit in battle.units.values())


def test_machines_stay_on_the_board_off_blocked_cells_and_off_each_other(battles):
    for battle in battles:
        assert all(battle.board.fits(unit.square) for unit in battle.on_board)
        assert all(one.distance(other) > 0 for one, other in combinations(battle.on_board, 2))


def test_figures_stay_in_range(battles):
    for unit in (unit for battle in battles for unit in battle.units.values()):
        assert unit.hp <= unit.machine.hp
        assert 0 <= unit.en <= unit.machine.en
        assert 0 <= unit.mp <= 200 if unit.pilot.named else unit.mp is None


def test_nothing_that_is_limited_is_used_past_its_limit(battles):
    for battle, unit in ((each, unit) for each in battles for unit in each.units.values()):
        limits = {weapon.name: weapon.ammo for weapon in unit.machine.weapons}
        limits |= {feat.name: feat.action.uses for feat in unit.feats if feat.action}
        assert all(spent <= limits[name] for name, spent in unit.ammo_spent + unit.uses_spent)
        most = battle.rules.counters_per_round
        assert most is None or unit.counters_made <= most


def test_a_unit_is_on_the_board_or_in_an_allied_ship_unless_it_is_destroyed(battles):
    for battle in battles:
        for unit in battle.units.values():
            assert (unit.at is None) == (unit.status in (Status.DOCKED, Status.DESTROYED))
            assert (unit.aboard is not None) == (unit.status is Status.DOCKED)
            if unit.aboard:
                ship = battle.units[unit.aboard]
                assert (ship.machine.size, ship.side) == (Size.SHIP, unit.side)
                assert ship.at is not None


def test_the_order_holds_each_unit_once_by_falling_initiative(battles):
    for battle in battles:
        assert Counter(battle.order) == Counter(list(battle.units))
        initiatives = [battle.units[unit].initiative for unit in battle.order]
        assert initiatives == sorted(initiatives, reverse=True)


def test_hp_falls_only_as_the_events_say_and_rises_only_by_docking_or_with_a_round():
    for before, _, (after, events) in sample_steps():
        hp = {unit.id: unit.hp for unit in (*before.units.values(), *before.hidden.values())}
        for event in events:
            for harm in getattr(event, "harm", ()):
                assert harm.after <= harm.before == hp[harm.unit]
                hp[harm.unit] = harm.after
            for change in event.changes if event.kind == "per_round" else ():
                if change.figure == "hp":
                    assert change.before == hp[change.unit] > 0 < change.after
                    hp[change.unit] = change.after
            if event.kind == "docked":
                hp[event.unit] = after.units[event.unit].machine.hp
            if event.kind == "thrown_clear" and event.at is None:
                hp[event.unit] = -100
        assert all(unit.hp == hp[unit.id] for unit in after.units.values())


def test_playing_leaves_the_battle_that_it_was_given_as_it_was():
    shape = TypeAdapter(Battle)
    for battle, command, _ in sample_steps()[::5]:
        saved = shape.dump_json(battle)
        play(battle, command, FairDice(Random(0)))
        assert shape.dump_json(battle) == saved


def test_events_survive_json(events):
    shape = TypeAdapter(list[Event])
    assert shape.validate_json(shape.dump_json(events)) == events


def test_battles_survive_json(battles):
    shape = TypeAdapter(list[Battle])
    assert shape.validate_json(shape.dump_json(battles[::5])) == battles[::5]
