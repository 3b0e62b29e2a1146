"""Through random battles with masks, overrides and undos, every part of every page can be drawn,
and is the same for a player whatever the hidden units and the masked sheets are."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from app.rules.board import Direction
from app.table.state import LoggedStep
from app.table.visibility.log import visible_steps
from app.table.visibility.state import masked_from, visible
from app.views.api.cache import ViewCache
from app.views.changes import changes_since
from app.views.console.console import console_of
from app.views.console.plan import Plan
from app.views.effects import effects_of
from app.views.gm import dashboard_of
from app.views.people import People, Person
from app.views.scene import scene_of
from app.web.rendering import Renderer
from tests.random_tables import VIEWERS, random_table
from tests.web.test_secrets import IDS_AND_TIMES

RENDERER = Renderer(lambda name, **_: f"/{name}")
PEOPLE = People(
    [
        Person(each.member, each.member, each.is_gm, True, each.role == "spectator")
        for each in VIEWERS
    ]
)
NOON = datetime(2024, 1, 1, 12, tzinfo=UTC)


def plans(state, viewer, rng):
    battle = state.battle
    units = [*battle.units, *battle.hidden]
    yield Plan(look=rng.choice(units))
    for prompt in state.prompts:
        if state.table.belongs_to(viewer, prompt.unit):
            cell = rng.randrange(battle.board.width), rng.randrange(battle.board.height)
            weapons = [weapon.name for weapon in battle.units[prompt.unit].machine.weapons]
            yield Plan(
                unit=prompt.unit,
                token=prompt.token,
                weapon=rng.choice([*weapons, None]),
                pinned=rng.random() < 0.5,
                targets=tuple(rng.sample(units, 2)),
                direction=rng.choice(list(Direction)),
                at=cell,
                tap=rng.choice([cell, None, None]),
                joint=rng.random() < 0.3,
            )


def drawn(state, viewer, steps, planned):
    scene, seen = scene_of(visible(state, viewer), PEOPLE), visible_steps(steps, state, viewer)

    def draw(template, **more):
        context = {"viewer": viewer, "battle_id": "b", "scene": scene, **more}
        return IDS_AND_TIMES.sub("*", RENDERER.render(template, viewer.language, context))

    shared = visible(state, viewer).shared_viewer
    news = {
        "shared_viewer": shared,
        "shared_scene": scene_of(visible(state, shared), PEOPLE),
        "steps": seen,
    }
    news |= {"changes": changes_since(None, scene), "repainted": True, "whole_log": False}
    yield draw("battle/frame.html", undoing=None, redoing=None, players_last=None, **news)
    yield draw("campaign/thumbnail.html")
    yield effects_of(seen, scene)
    yield json.loads(ViewCache().json(visible(state, viewer)))
    if viewer.is_gm:
        yield draw("battle/gm/units.html", dashboard=dashboard_of(scene))
    else:
        yield draw("battle/roster.html")
    for plan in planned:
        console = console_of(visible(state, viewer), scene.units, plan)
        yield draw("battle/console/refreshed.html", console=console, seconds_left=None)


def with_other_secrets(state, viewer):
    def altered(unit):
        machine = replace(unit.machine, attack=77, defense=66, mobility=55, move=44, en=333)
        pilot = replace(unit.pilot, melee=31, shooting=32, evasion=33, awakening=34)
        return replace(unit, machine=machine, pilot=pilot, en=222, feats=(), influences=())

    ids = masked_from(viewer, state.table)
    masked = (unit for key, unit in state.battle.units.items() if key in ids)
    return replace(state, battle=replace(state.battle.with_units(*map(altered, masked)), hidden={}))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_every_part_is_drawn_and_tells_a_player_no_secret(seed):
    rng, log = Random(seed), []
    for step in random_table(seed):
        state = step.after
        log.append(LoggedStep(state.step, NOON, step.events, undone=rng.random() < 0.2))
        steps = [rng.choice(log), log[-1]]
        deciding = {state.table.owners.get(prompt.unit) for prompt in state.prompts}
        for viewer in [each for each in VIEWERS if each.member in deciding] or [
            rng.choice(VIEWERS)
        ]:
            planned = list(plans(state, viewer, rng))
            parts = list(drawn(state, viewer, steps, planned))
            if not viewer.is_gm:
                assert parts == list(
                    drawn(with_other_secrets(state, viewer), viewer, steps, planned)
                )
