"""Playing a command: whether it is legal, and its effect."""

from app.rules import area, attacks, ending, initiative, movement, reactions, ships, turns
from app.rules import commands as do
from app.rules.battle import Battle
from app.rules.dice import Dice
from app.rules.events import Outcome
from app.rules.footing import Footing, footing_of
from app.rules.morale import confused
from app.rules.refusals import Reason, refusal_of, require
from app.rules.resolution import resolve
from app.rules.special_actions import check_use, use


def check(battle: Battle, command: do.Command) -> None:
    """Raise a `Refusal` unless the command is legal."""
    require(not battle.over, Reason.BATTLE_OVER)
    if isinstance(command, do.Finish | do.Reveal):
        require(not battle.attack, Reason.ATTACK_OPEN)
        require(not battle.joint, Reason.JOINT_OPEN)
    elif isinstance(command, do.Answer):
        battle.unit(command.unit)
        reactions.check_answer(battle, command)
    else:
        check_turn(battle, command)

    match command:
        case do.Move():
            movement.check_move(battle, command)
        case do.Launch():
            ships.check_launch(battle, command)
        case do.Use():
            check_use(battle, command)
        case do.Attack():
            attacks.check_attack(battle, command)
        case do.AreaAttack():
            area.check_area_attack(battle, command)
        case do.Dock():
            ships.check_dock(battle, command)
        case do.Delay():
            turns.check_delay(battle, command)
        case do.Reveal():
            initiative.check_reveal(battle, command)
        case do.Finish():
            ending.check_finish(battle, command)


def allowed(battle: Battle, command: do.Command) -> bool:
    return refusal_of(check, battle, command) is None


def check_turn(battle: Battle, command: do.TurnCommand) -> None:
    """Whether the unit may give this kind of command now, whatever its details."""
    unit = battle.unit(command.unit)
    require(not battle.attack, Reason.ATTACK_OPEN)
    require(not (unit.in_action and confused(unit.mp)), Reason.CONFUSED)
    require(unit.id in turns.acting_group(battle), Reason.NOT_ITS_TURN)

    joined = battle.joint is not None and unit.id in battle.joint.attackers
    if isinstance(command, do.Fire | do.Cancel):
        require(joined, Reason.NOT_JOINED)
    elif battle.joint:
        require(not joined, Reason.ALREADY_JOINED)
        joining = isinstance(command, do.Attack) and command.joint
        require(joining or isinstance(command, do.Move | do.Launch | do.Use), Reason.JOINT_OPEN)

    if unit.aboard is not None:
        require(isinstance(command, do.Launch | do.Delay | do.End), Reason.DOCKED)
    elif footing_of(battle.board, unit) is Footing.HELPLESS:
        require(isinstance(command, do.End), Reason.HELPLESS)


def play(battle: Battle, command: do.Command, dice: Dice) -> Outcome:
    """Play a command and all that follows from it, up to the next decision. Raises `Refusal`."""
    check(battle, command)
    if isinstance(command, do.Reveal):
        result = initiative.reveal(battle, command, dice)
    else:
        result = carry_out(battle, command)
    if ready_to_roll(result.battle):
        result = result.then(resolve(result.battle, dice))
    return result.then(turns.advance(result.battle))


def ready_to_roll(battle: Battle) -> bool:
    return battle.attack is not None and not reactions.waiting(battle)


def carry_out(battle: Battle, command: do.UnitCommand | do.Finish) -> Outcome:
    """Applies only a legal command's own effect: no attack is rolled and no turn begins."""
    match command:
        case do.Move():
            return movement.move(battle, command)
        case do.Launch():
            return ships.launch(battle, command)
        case do.Use():
            return use(battle, command)
        case do.Attack():
            return attacks.attack(battle, command)
        case do.Fire():
            return attacks.fire(battle)
        case do.Cancel():
            return attacks.cancel(battle, command)
        case do.AreaAttack():
            return area.area_attack(battle, command)
        case do.Dock():
            return ships.dock(battle, command)
        case do.Delay():
            return turns.delay(battle, command)
        case do.End():
            return turns.end_turn(battle, command)
        case do.Finish():
            return ending.finish(battle, command)
        case _:
            return reactions.answer(battle, command)
