"""Random battles, played only by pointing at what the rendered console offers."""

import json
import re
from collections import Counter
from datetime import UTC, datetime
from functools import cache
from html import unescape
from random import Random

import pytest

from app.locales.language import Language
from app.rules.dice import FairDice
from app.table.state import GameState, LoggedStep, prompts_after
from app.table.submissions import Submission, check_submission, submitted_steps
from app.table.table import Table
from app.table.viewer import Role, Viewer
from app.table.visibility.state import visible
from app.views.console.console import console_of
from app.views.console.plan import Plan, read_plan, write_plan
from app.views.effects import effects_of
from app.views.gm import mission_panel
from app.views.people import People, Person
from app.views.scene import scene_of
from app.web.incoming.bodies import read_commands
from app.web.rendering import Renderer
from tests.random_battles import random_battle, sample_steps

PEOPLE = People([Person("gm", "GM", is_gm=True, online=True)])
RENDERER = Renderer(lambda route, **parameters: f"/{route}")
SEEDS = range(10)


def offered(html, attribute):
    return [unescape(text) for text in re.findall(attribute, html)]


@cache
def played_by_pointing(seed):
    """How often each command was committed. A refusal or a template that fails raises."""
    rng, committed = Random(seed), Counter()
    gm = Viewer("gm", "campaign", Role.GM, [Language.EN, Language.ZH][seed % 2])
    battle = random_battle(rng)
    state, plan = GameState(1, battle, Table(), prompts_after((), None, battle, 1)), Plan()
    for _ in range(220):
        scene = scene_of(visible(state, gm), PEOPLE)
        console = console_of(visible(state, gm), scene.units, plan)
        context = {"viewer": gm, "battle_id": "b", "scene": scene, "seconds_left": None}
        html = RENDERER.render(
            "battle/console/refreshed.html", gm.language, context | {"console": console}
        )
        gold = offered(html, r'id="confirm"[^>]* value="([^"]*)"')
        way_out = offered(html, r'id="other-way-out"[^>]* value="([^"]*)" >')
        button = gold if gold and rng.random() < 0.35 else way_out if rng.random() < 0.05 else []
        pick = ""
        if button:
            submission = Submission(read_commands(button[0]), "key", console.tokens)
            check_submission(state, gm, submission)
            steps = submitted_steps(state, gm, submission, FairDice(rng))
            committed.update(command.do for command in submission.commands)
            state = steps[-1].after
            show(steps, context | {"scene": scene_of(visible(state, gm), PEOPLE)}, gm.language)
        else:
            pick = some_pick(rng, html, console, scene)
        plan = read_plan(write_plan(console.plan), pick)
    return committed


def some_pick(rng, html, console, scene):
    marks = console.marks
    taps = [
        [scene.units[unit].at for unit in marks.targetable],
        [unit.at for unit in scene.units.values() if unit.at],
        sorted(marks.tiles),
        sorted(marks.in_range),
    ]
    controls = offered(html, r"data-pick='([^']*)'")
    kinds = [[json.dumps({"tap": cell}) for cell in cells] for cells in taps] + [controls] * 3
    # These are seldom on offer, so they are taken eagerly.
    rare = re.compile(r'"joint": true|"answer": "[^"]*cover')
    kinds += [list(filter(rare.search, controls))] * 8
    aiming = getattr(console.panel, "aiming", None)
    usable = [each.weapon for each in aiming.choices if not each.why_not] if aiming else []
    area_weapons = [each.name for each in usable if each.method == "area"]
    kinds += [[json.dumps({"weapon": name, "pinned": True}) for name in area_weapons]] * 2
    return rng.choice(rng.choice([kind for kind in kinds if kind]))


def show(steps, context, language):
    logged = [LoggedStep(step.after.step, datetime.now(UTC), step.events) for step in steps]
    effects_of(logged, context["scene"])
    log = RENDERER.render("battle/log/steps.html", language, context | {"steps": logged})
    assert not re.search(r"<span>\s*</span>", log), "an event has no wording"
    for region in "board/tokens", "order", "people", "roster":
        RENDERER.render(f"battle/{region}.html", language, context)
    panel = mission_panel(context["scene"])
    RENDERER.render("battle/gm-table.html", language, context | {"panel": panel})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_the_rules_accept_whatever_the_console_commits(seed):
    assert played_by_pointing(seed).total() > 10


@pytest.mark.slow
def test_pointing_reaches_every_kind_of_decision():
    committed = sum(map(played_by_pointing, SEEDS), Counter())
    assert set(committed) >= {
        *("move", "attack", "area_attack", "fire", "delay", "dock", "launch", "use", "end"),
        *("counter", "shield", "evade", "cover", "decline", "orders"),
    }


@pytest.mark.parametrize("nonsense", ["[]", "{", '{"to": "north"}', '{"targets": 3}', "null"])
def test_a_plan_that_makes_no_sense_is_no_plan(nonsense):
    assert read_plan(nonsense, "") == read_plan('{"unit": "a"}', nonsense) == Plan()


def test_no_mix_of_fields_breaks_the_console():
    """A plan comes from the browser, and may be from any earlier moment."""
    rng = Random(0)
    gm = Viewer("gm", "campaign", Role.GM, Language.EN)
    for battle, _, _ in rng.sample(sample_steps(), 200):
        state = GameState(1, battle, Table(), prompts_after((), None, battle, 1))
        scene, prompt = scene_of(visible(state, gm), PEOPLE), rng.choice(state.prompts)
        units = [*scene.units, "nobody"]
        weapons = [weapon.name for weapon in battle.units[prompt.unit].machine.weapons]
        cells = [(rng.randint(-2, 14), rng.randint(-2, 14)) for _ in range(3)]
        fields = {
            **dict(zip(("tap", "to", "at"), cells, strict=True)),
            **{name: rng.choice(units) for name in ("look", "dock", "after", "answer")},
            **dict.fromkeys(("pinned", "mercy", "joint", "delaying", "always"), True),
            "confirming_end": True,
            "drawer": rng.choice(["weapons", "actions", "details", "more"]),
            "weapon": rng.choice([*weapons, "nothing"]),
            "targets": rng.choices(units, k=3),
            "mode": rng.choice(["walk", "float", "fly"]),
            "direction": "north",
            "uses": rng.choices(["trick", "gift", "nothing"], k=3),
        }
        some = {name: value for name, value in fields.items() if rng.random() < 0.5}
        plan = read_plan(write_plan(Plan(prompt.unit, prompt.token)), json.dumps(some))
        console = console_of(visible(state, gm), scene.units, plan)
        context = {"viewer": gm, "battle_id": "b", "scene": scene, "seconds_left": None}
        RENDERER.render(
            "battle/console/refreshed.html", gm.language, context | {"console": console}
        )
        if console.panel.commit and not console.held:
            submitted_steps(
                state, gm, Submission(console.panel.commit.commands, "key"), FairDice(rng)
            )
        assert console.unit.id in battle.units
