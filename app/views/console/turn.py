"""The console on a unit's turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.locales.language import Language, Message
from app.rules import options
from app.rules.area import area_of
from app.rules.battle import Battle
from app.rules.commands import AreaAttack, Attack, Cancel, Delay, Dock, Fire, Shield, TurnCommand
from app.rules.events import AreaFired, Harm
from app.rules.house_rules import DelayLasts
from app.rules.machines import Size
from app.rules.play import carry_out, check
from app.rules.refusals import refusal_of
from app.rules.turns import acting
from app.rules.units import Unit
from app.views.console.aiming import AimPlan, plan_aim, vantages
from app.views.console.confirm import end_button, main_button, with_uses
from app.views.console.forecasts import MERCY_THRESHOLD, TargetForecast, forecast_for
from app.views.console.joint_attacks import could_join
from app.views.console.marks import Marks, moves_by_tap, tiles_under
from app.views.console.moving import ActionPlan, MovePlan, after_moving, plan_move, plan_uses
from app.views.console.plan import Button, Plan
from app.views.refusals import why_not
from app.views.units import UnitView, UnitViews


@dataclass(frozen=True, slots=True)
class DockChoice:
    ship: str
    why_not: Message | None


@dataclass(frozen=True, slots=True)
class TurnPanel:
    plan: Plan
    marks: Marks
    action_plan: ActionPlan
    moving: MovePlan
    aiming: AimPlan | None  # none when the move takes the whole turn
    forecasts: list[TargetForecast]
    caught: tuple[Harm, ...] | None  # what the planned area attack would do
    area_mp: Mapping[str, int]  # the changes of MP that it would make, by unit
    friends_caught: list[UnitView]
    ammo: Mapping[str, int]  # what is left, by weapon
    dock_choices: list[DockChoice]
    delays: list[str]
    delay_lasts: DelayLasts
    why_no_delay: Message | None
    commit: Button | None
    secondary_button: Button
    attacking: bool  # an attack is planned, so ending the turn asks first

    @property
    def mercy_matters(self) -> bool:
        """Whether the attack could destroy anyone without mercy. True if the odds are unknown."""
        return any(
            each.most_destroyed >= MERCY_THRESHOLD or each.coverers_at_risk
            for each in self.forecasts
        )

    @property
    def damage(self) -> int | None:
        """On a hit with no shield in the way. None unless there is one target, with known odds."""
        answers = self.forecasts[0].answer_forecasts if len(self.forecasts) == 1 else []
        unshielded = (each for each in answers if not isinstance(each.answer, Shield))
        return next((round(each.damage) for each in unshielded), None)


@dataclass(frozen=True, slots=True)
class JointPanel:
    """For a unit that has joined, and can only fire or cancel."""

    plan: Plan
    marks: Marks
    forecasts: list[TargetForecast]
    commit: Button
    secondary_button: Button
    may_join: list[str]
    everyone_joined: bool


def joint_panel(battle: Battle, unit: Unit, plan: Plan) -> JointPanel:
    joined = battle.joint.attackers if battle.joint else ()
    others = [battle.units[each] for each in acting(battle) if each not in joined]
    words = Message("Fire the joint attack") if len(joined) > 1 else Message("Fire alone")
    return JointPanel(
        plan=plan,
        marks=Marks(selected=unit.id),
        forecasts=forecast_for(battle, Fire(unit.id)),
        commit=Button(words, (Fire(unit.id),)),
        secondary_button=Button(Message("Call it off"), (Cancel(unit.id),)),
        may_join=[each.id for each in others if could_join(battle, each)],
        everyone_joined=not others,
    )


def turn_panel(
    battle: Battle, unit: Unit, plan: Plan, units: UnitViews, language: Language
) -> TurnPanel:
    action_plan = plan_uses(battle, unit, plan)
    battle, unit = action_plan.battle, action_plan.battle.units[unit.id]
    moving = plan_move(battle, unit, plan)
    after_move = after_moving(battle, moving)
    ghost = after_move.units[unit.id]
    aiming = None if ghost.turn.finished else plan_aim(after_move, ghost, plan)
    dock_choices = _dock_choices(after_move, ghost) if aiming else []
    delays = options.delays(after_move, ghost)
    # A joint attack's target stays out of the plan, which outlasts the attack.
    targets = plan.targets if battle.joint else aiming.targets if aiming else ()
    plan = _legal_part(plan, moving, aiming, dock_choices, delays)
    plan = replace(plan, targets=targets, uses=tuple(use.action for use in action_plan.commands))
    action = _action(plan, unit, aiming)
    forecasts = forecast_for(after_move, action) if isinstance(action, Attack) else []
    chances = {each.target: each.hit_range for each in forecasts if each.answer_forecasts}
    fired = _fired(after_move, action) if isinstance(action, AreaAttack) else None
    caught = fired.harm if fired else None
    victims = (units[harm.unit] for harm in caught or ())
    commit = main_button(after_move, moving, action, units, language)
    end = end_button(after_move, unit, action_plan, moving.command)
    attacking = isinstance(action, Attack | AreaAttack)
    plan = replace(
        plan,
        confirming_end=plan.confirming_end and attacking and not end.why_not,
        drawer=None if plan.drawer == "details" and not forecasts else plan.drawer,
    )
    ending = plan.confirming_end or (plan.ending and not (action or plan.delaying or end.why_not))
    marks = replace(_marks(after_move, unit, moving, aiming), chances=chances)
    return TurnPanel(
        plan=plan,
        marks=_delay_marks(after_move, unit, delays, plan.after) if plan.delaying else marks,
        action_plan=action_plan,
        moving=moving,
        aiming=aiming,
        forecasts=forecasts,
        caught=caught,
        area_mp=_mp_changes(fired, units) if fired else {},
        ammo=unit.ammo_by_weapon,
        friends_caught=[each for each in victims if each.side.id == unit.side],
        dock_choices=dock_choices,
        delays=delays,
        delay_lasts=battle.rules.delay_lasts,
        why_no_delay=None
        if delays
        else why_not(refusal_of(check, after_move, Delay(unit.id, unit.id))),
        commit=end if ending else with_uses(commit, action_plan, units, language),
        secondary_button=end,
        attacking=attacking,
    )


def _legal_part(
    plan: Plan,
    moving: MovePlan,
    aiming: AimPlan | None,
    dock_choices: list[DockChoice],
    delays: list[str],
) -> Plan:
    """Drops whatever is no longer legal from the plan."""
    open_ships = [choice.ship for choice in dock_choices if not choice.why_not]
    return replace(
        plan,
        mode=moving.mode,
        to=moving.command.to if moving.command else None,
        weapon=aiming.weapon.name if aiming and aiming.weapon else None,
        dock=plan.dock if plan.dock in open_ships else None,
        delaying=plan.delaying and bool(delays),
        after=plan.after if plan.after in delays else None,
    )


def _action(plan: Plan, unit: Unit, aiming: AimPlan | None) -> TurnCommand | None:
    if plan.delaying:
        return None if plan.after is None else Delay(unit.id, plan.after)
    if plan.dock is not None:
        return Dock(unit.id, plan.dock)
    return aiming.command if aiming else None


def _dock_choices(battle: Battle, unit: Unit) -> list[DockChoice]:
    if unit.machine.size is Size.SHIP or unit.aboard is not None:
        return []
    return [
        DockChoice(ship.id, why_not(refusal_of(check, battle, Dock(unit.id, ship.id))))
        for ship in battle.on_board
        if ship.machine.size is Size.SHIP and ship.side == unit.side
    ]


def _fired(battle: Battle, command: AreaAttack) -> AreaFired:
    fired = carry_out(battle, command).events[0]
    assert isinstance(fired, AreaFired)
    return fired


def _mp_changes(fired: AreaFired, units: UnitViews) -> dict[str, int]:
    """Leaves out the firer's if a masked unit is hit, since nobody knows whether that one falls."""
    unknown = fired.unit if any(units[harm.unit].repair for harm in fired.harm) else None
    return {each.unit: each.after - each.before for each in fired.mp if each.unit != unknown}


def _delay_marks(battle: Battle, unit: Unit, delays: list[str], after: str | None) -> Marks:
    on_board = [key for key in delays if battle.units[key].at]
    return Marks(unit.id, targetable=on_board, targets=[key for key in on_board if key == after])


def _marks(after_move: Battle, unit: Unit, moving: MovePlan, aiming: AimPlan | None) -> Marks:
    stops = [stop for stop in moving.routes if stop != unit.at]
    tiles, moves = tiles_under(unit, stops), moves_by_tap(unit, moving.routes)
    marks = Marks(selected=unit.id, tiles=tiles, stops=stops, path=moving.path, moves=moves)
    if aiming is None:
        return marks
    if aiming.weapon and aiming.weapon.method == "area" and unit.at and not moving.command:
        area = area_of(after_move, aiming.command) if isinstance(aiming.command, AreaAttack) else []
        return Marks(selected=unit.id, in_range=aiming.in_range, area=area)
    return replace(
        marks,
        vantages=vantages(after_move, replace(unit, mode=moving.mode), stops, aiming),
        in_range=aiming.in_range,
        targetable=aiming.targetable,
        targets=aiming.targets,
    )
