"""Declaring an attack, alone or jointly (rules 5.9, 5.13)."""

from dataclasses import replace

from app.rules.battle import Battle, OpenAttack, Strike
from app.rules.commands import Attack, Cancel
from app.rules.events import Declared, Joined, JointCancelled, Outcome, outcome
from app.rules.modifiers import modified_weapon
from app.rules.refusals import Reason, require
from app.rules.targeting import aimed_weapon, check_dice, check_reach, check_usable


def check_attack(battle: Battle, command: Attack) -> None:
    attacker = battle.units[command.unit]
    weapon = modified_weapon(battle.board, attacker, aimed_weapon(attacker, command.weapon))
    check_usable(battle.board, attacker, weapon)
    most = 1 if command.joint else weapon.locks
    require(1 <= len(command.targets) <= most, Reason.TARGET_COUNT, most=most)
    require(len(set(command.targets)) == len(command.targets), Reason.REPEATED_TARGET)
    if battle.joint:
        require(command.targets == battle.joint.targets, Reason.NOT_THE_JOINT_TARGET)
    for target in command.targets:
        check_reach(battle, attacker, weapon, battle.unit(target))
    check_dice(battle, battle.joint, weapon, len(command.targets))


def attack(battle: Battle, command: Attack) -> Outcome:
    strike = Strike(command.unit, command.weapon, command.mercy)
    if not command.joint:
        return _declare(battle, OpenAttack((strike,), command.targets))
    earlier = battle.joint.strikes if battle.joint else ()
    joint = OpenAttack((*earlier, strike), command.targets)
    return outcome(replace(battle, joint=joint), Joined(strike, command.targets[0]))


def fire(battle: Battle) -> Outcome:
    assert battle.joint
    return _declare(replace(battle, joint=None), battle.joint)


def cancel(battle: Battle, command: Cancel) -> Outcome:
    return outcome(replace(battle, joint=None), JointCancelled(command.unit))


def _declare(battle: Battle, declared: OpenAttack) -> Outcome:
    return outcome(replace(battle, attack=declared), Declared(declared.strikes, declared.targets))
