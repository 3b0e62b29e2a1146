"""The first parts of a turn's plan: special actions, and then a move or a launch.

Special actions come first, so that they affect the move and the attack. The move is shown as a
ghost until it is committed.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from app.locales.language import Message
from app.rules.battle import Battle
from app.rules.board import Cell
from app.rules.commands import Launch, Move, Use
from app.rules.feats import Feat
from app.rules.footing import dives, environment, footing_in
from app.rules.machines import Environment
from app.rules.movement import Path
from app.rules.options import destinations
from app.rules.play import allowed, carry_out, check
from app.rules.refusals import Reason, refusal_of
from app.rules.special_actions import special_actions
from app.rules.units import Mode, Unit
from app.views.console.loadout import StatChanges, move_changes
from app.views.console.plan import Plan
from app.views.refusals import why_not


@dataclass(frozen=True, slots=True)
class ActionChoice:
    feat: Feat
    chosen: bool
    uses_left: int | None
    why_not: Message | None


@dataclass(frozen=True, slots=True)
class ActionPlan:
    choices: list[ActionChoice]
    commands: tuple[Use, ...]
    battle: Battle  # as it would be after them

    @property
    def chosen(self) -> list[Feat]:
        return [choice.feat for choice in self.choices if choice.chosen]


def plan_uses(battle: Battle, unit: Unit, plan: Plan) -> ActionPlan:
    commands = []
    for command in (Use(unit.id, name) for name in plan.uses):
        if allowed(battle, command):
            commands.append(command)
            battle = carry_out(battle, command).battle

    def choice(feat: Feat) -> ActionChoice:
        command = Use(unit.id, feat.name)
        refusal = None if command in commands else refusal_of(check, battle, command)
        return ActionChoice(feat, command in commands, unit.uses_left(feat), why_not(refusal))

    return ActionPlan([choice(feat) for feat in special_actions(unit)], tuple(commands), battle)


@dataclass(frozen=True, slots=True)
class ModeChoice:
    mode: Mode
    why_not: Message | None


@dataclass(frozen=True, slots=True)
class MovePlan:
    modes: list[ModeChoice]
    mode: Mode
    routes: Mapping[Cell, Path]
    command: Move | Launch | None
    why_not: Message | None
    changes: StatChanges
    on_water: bool  # where it would stop, so that walking there is diving
    dives: bool  # the move takes it under the water

    @property
    def path(self) -> Path:
        return self.routes[self.command.to] if self.command else ()


def plan_move(battle: Battle, unit: Unit, plan: Plan) -> MovePlan:
    routes = _routes_by_mode(battle, unit)
    mode = plan.mode if plan.mode and routes.get(plan.mode) else unit.mode
    if unit.aboard is not None and not routes[mode]:
        mode = next((other for other in routes if routes[other]), mode)
    # A new mode with no cell chosen is taken on the spot.
    to = next((cell for cell in (plan.to, unit.at) if cell in routes[mode]), None)

    def why_stuck(mode: Mode) -> Message | None:
        if routes[mode]:
            return None
        refusal = refusal_of(check, battle, move_command(unit, unit.at or (-1, -1), mode))
        # These two reasons are about the dummy cell above, so they would mislead.
        if refusal and refusal.reason in (Reason.GOING_NOWHERE, Reason.NOT_BESIDE_SHIP):
            return Message("There is nowhere that it can go from here.")
        return why_not(refusal)

    choices = [ModeChoice(each, None if each is unit.mode else why_stuck(each)) for each in routes]
    stop = to or unit.at
    walking_in = stop and environment(battle.board.terrain(stop), Mode.WALK)
    return MovePlan(
        modes=choices if len(choices) > 1 and any(routes.values()) else [],
        mode=mode,
        routes=routes[mode],
        command=move_command(unit, to, mode) if to else None,
        why_not=why_stuck(mode),
        changes=move_changes(battle.board, unit) if unit.at and any(routes.values()) else [],
        on_water=walking_in is Environment.UNDERWATER,
        dives=bool(unit.at and to and dives(battle.board, unit, to, mode)),
    )


def move_command(unit: Unit, to: Cell, mode: Mode) -> Move | Launch:
    return Move(unit.id, to, mode) if unit.aboard is None else Launch(unit.id, to, mode)


def after_moving(battle: Battle, moving: MovePlan) -> Battle:
    return carry_out(battle, moving.command).battle if moving.command else battle


def _routes_by_mode(battle: Battle, unit: Unit) -> dict[Mode, Mapping[Cell, Path]]:
    """Omits modes that the machine cannot use, or that would change nothing nearby."""
    needs = {Mode.FLOAT: Environment.SURFACE, Mode.FLY: Environment.AIR}
    routes = {unit.mode: destinations(battle, unit, unit.mode)}
    for mode in (Mode.WALK, Mode.FLY, Mode.FLOAT):
        if mode in routes or (mode in needs and not footing_in(unit.machine, needs[mode]).may_move):
            continue
        stops = destinations(battle, unit, mode)
        span = unit.machine.span
        signs = set("".join(battle.board.under(stop, span) for stop in stops))
        terrains = {battle.board.bases[sign] for sign in signs}
        somewhere_new = any(
            environment(terrain, mode) not in {environment(terrain, known) for known in routes}
            for terrain in terrains
        )
        # A flyer that cannot land here is told why.
        if somewhere_new or (mode is Mode.WALK and not stops):
            routes[mode] = stops
    return {mode: routes[mode] for mode in Mode if mode in routes}
