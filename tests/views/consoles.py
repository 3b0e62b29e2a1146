"""A member's console, used without a browser."""

import json
import re
from html import unescape
from random import Random

from app.locales.language import Language
from app.rules.dice import FairDice
from app.table.state import GameState, prompts_after
from app.table.steps import take_step
from app.table.table import Table
from app.table.viewer import Role, Viewer
from app.table.visibility.state import visible
from app.views.console.console import console_of
from app.views.console.plan import Plan, read_plan, write_plan
from app.views.people import People, Person
from app.views.scene import scene_of
from app.web.rendering import Renderer

RENDERER = Renderer(lambda route, **parameters: f"/{route}")
PLAYER = Viewer("mei", "campaign", Role.PLAYER, Language.EN)
PEOPLE = People([Person("gm", "GM", True, True), Person("mei", "Mei", False, True)])


class Playing:
    """The console of a player who owns these units. As on a page, each change draws it again."""

    def __init__(self, battle, units="A", **table):
        table = Table(owners=dict.fromkeys(units, PLAYER.member), **table)
        self.state = GameState(1, battle, table, prompts_after((), None, battle, 1))
        self.plan = Plan()
        self.pick()

    def pick(self, **change):
        self.scene = scene_of(visible(self.state, PLAYER), PEOPLE)
        plan = read_plan(write_plan(self.plan), json.dumps(change))
        self.console = console_of(visible(self.state, PLAYER), self.scene.units, plan)
        self.plan, self.panel = self.console.plan, self.console.panel
        return self

    def tap(self, x, y=0):
        return self.pick(tap=(x, y))

    def choose(self, weapon):
        return self.pick(weapon=weapon, pinned=True)

    def meanwhile(self, command):
        self.state = take_step(self.state, command, FairDice(Random(0))).after
        return self.pick()

    @property
    def hint(self):
        return self.console.hint and self.console.hint.say(Language.EN)

    @property
    def gold(self):
        return self.panel.commit and self.panel.commit.commands

    @property
    def text(self):
        context = {"viewer": PLAYER, "battle_id": "b", "scene": self.scene, "seconds_left": None}
        html = RENDERER.render(
            "battle/console/console.html", Language.EN, context | {"console": self.console}
        )
        return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())
