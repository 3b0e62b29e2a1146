"""A turn's two buttons, each labelled with what it will do."""

from app.locales.language import Language, Message
from app.rules.battle import Battle
from app.rules.commands import AreaAttack, Attack, Delay, Dock, End, Launch, Move, TurnCommand
from app.rules.energy import payment
from app.rules.labels import label
from app.rules.play import check
from app.rules.refusals import refusal_of
from app.rules.targeting import weapon_named
from app.rules.units import Unit
from app.views.console.moving import ActionPlan, MovePlan
from app.views.console.plan import Button
from app.views.names import cell_name, listed
from app.views.refusals import why_not
from app.views.units import UnitViews


def main_button(
    after_move: Battle,
    moving: MovePlan,
    action: TurnCommand | None,
    units: UnitViews,
    language: Language,
) -> Button | None:
    move = moving.command
    if move and action:
        clause = _as_a_clause(_action_label(after_move, action, units, language), language)
        words = _move_and_action_label(move, moving.dives).fill(action=clause)
        return Button(words, (move, action), en=_en(after_move, action))
    if move:
        return Button(_move_label(after_move, move, moving.dives, units), (move,))
    if action:
        return Button(
            _action_label(after_move, action, units, language),
            (action,),
            en=_en(after_move, action),
        )
    return None


def with_uses(
    commit: Button | None, action_plan: ActionPlan, units: UnitViews, language: Language
) -> Button | None:
    if not action_plan.commands:
        return commit
    names = listed(
        (label(feat.name, feat.labels, language) for feat in action_plan.chosen), language
    )
    unit = action_plan.commands[0].unit
    left = commit.en[1] if commit and commit.en else action_plan.battle.units[unit].en
    en = units[unit].en, left
    if commit is None:
        return Button(Message("Use %(actions)s", actions=names), action_plan.commands, en=en)
    rest = _as_a_clause(commit.label, language)
    words = Message("Use %(actions)s, %(rest)s", actions=names, rest=rest)
    return Button(words, (*action_plan.commands, *commit.commands), en=en)


def end_button(
    after_move: Battle, unit: Unit, action_plan: ActionPlan, move: Move | Launch | None
) -> Button:
    """The secondary button: does all that is planned but the attack, and then ends the turn."""
    if action_plan.commands:
        words = Message("Use, move and end") if move else Message("Use and end")
    else:
        words = Message("Move and end") if move else Message("End turn")
    end = End(unit.id)
    rest: tuple[TurnCommand, ...] = (move, end) if move else (end,)
    return Button(
        words, (*action_plan.commands, *rest), why_not(refusal_of(check, after_move, end))
    )


def _en(after_move: Battle, action: TurnCommand) -> tuple[int, int] | None:
    if not isinstance(action, Attack | AreaAttack):
        return None
    unit = after_move.units[action.unit]
    return unit.en, payment(after_move.board, unit, weapon_named(unit, action.weapon)).after


def _move_label(after_move: Battle, move: Move | Launch, dives: bool, units: UnitViews) -> Message:
    if isinstance(move, Launch):
        return Message("Launch to %(cell)s", cell=cell_name(move.to))
    if after_move.units[move.unit].turn.finished:
        return Message("Take off (the whole turn)")
    if move.to == units[move.unit].at:
        return Message("Dive on the spot") if dives else Message("Change mode on the spot")
    if dives:
        return Message("Dive to %(cell)s", cell=cell_name(move.to))
    return Message("Move to %(cell)s", cell=cell_name(move.to))


def _move_and_action_label(move: Move | Launch, dives: bool) -> Message:
    if isinstance(move, Launch):
        return Message("Launch to %(cell)s and %(action)s", cell=cell_name(move.to))
    if dives:
        return Message("Dive to %(cell)s and %(action)s", cell=cell_name(move.to))
    return Message("Move to %(cell)s and %(action)s", cell=cell_name(move.to))


def _as_a_clause(sentence: Message, language: Language) -> str:
    words = sentence.say(language)
    return words[0].lower() + words[1:]


def _action_label(
    after_move: Battle, action: TurnCommand, units: UnitViews, language: Language
) -> Message:
    match action:
        case Attack(joint=True) if after_move.joint:
            return Message("Join the attack on %(target)s", target=units[action.targets[0]].name)
        case Attack(joint=True):
            return Message(
                "Open a joint attack on %(target)s", target=units[action.targets[0]].name
            )
        case Attack():
            names = listed((units[target].name for target in action.targets), language)
            return Message("Attack %(target)s", target=names)
        case AreaAttack():
            weapon = weapon_named(after_move.units[action.unit], action.weapon)
            return Message("Fire %(weapon)s", weapon=label(weapon.name, weapon.labels, language))
        case Dock():
            return Message("Dock with %(ship)s", ship=units[action.ship].name)
        case _:
            assert isinstance(action, Delay)
            return Message("Delay until after %(unit)s", unit=units[action.after].name)
