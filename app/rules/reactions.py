"""Who is asked about an attack, and what they may answer (rules 6.1, 6.2)."""

from dataclasses import replace
from enum import StrEnum

from app.rules.battle import Battle, Coverer, OpenAttack, Reaction, Strike
from app.rules.commands import Answer, Counter, Cover, Decline, Evade, Shield
from app.rules.events import Covered, Declined, Event, Outcome, Reacted, outcome
from app.rules.footing import Footing, footing_of
from app.rules.machines import Size
from app.rules.modifiers import modified_weapon
from app.rules.morale import confused
from app.rules.refusals import Reason, require
from app.rules.targeting import aimed_weapon, check_dice, check_reach, check_usable
from app.rules.units import Unit


class Question(StrEnum):
    TURN = "turn"
    REACTION = "reaction"
    COVER = "cover"


def waiting(battle: Battle) -> dict[str, Question]:
    """The units that the open attack still waits for, targets first."""
    attack = battle.attack
    if attack is None:
        return {}
    targets = [battle.units[target] for target in attack.targets]
    alone = len(targets) == 1 and targets[0].at is not None
    asked = (*targets, *(battle.near(targets[0], 1) if alone else battle.on_board))
    return {unit.id: question for unit in asked if (question := question_for(battle, unit))}


def question_for(battle: Battle, unit: Unit) -> Question | None:
    """What the open attack still asks of this unit."""
    attack = battle.attack
    if attack and unit.id in attack.targets:
        unanswered = unit.id not in attack.reactions and _can_react(battle, unit)
        return Question.REACTION if unanswered else None
    return Question.COVER if coverable(battle, unit) else None


def coverable(battle: Battle, unit: Unit) -> list[str]:
    """The targets that this unit is being asked to cover."""
    attack = battle.attack
    if attack is None or unit.at is None:
        return []
    beside = [
        target.id
        for target in map(battle.units.__getitem__, attack.targets)
        if target.id not in attack.coverers
        and target.side == unit.side
        and unit.distance(target) == 1
    ]
    return beside if beside and _can_cover(battle, attack, unit) else []


def check_answer(battle: Battle, command: Answer) -> None:
    unit = battle.units[command.unit]
    question = Question.COVER if isinstance(command, Cover | Decline) else Question.REACTION
    require(question_for(battle, unit) is question, Reason.NOT_ASKED)
    match command:
        case Counter():
            _check_counter(battle, unit, command)
        case Shield():
            require(unit.machine.shield, Reason.NO_SHIELD)
        case Cover():
            require(command.target in coverable(battle, unit), Reason.CANNOT_COVER)
            require(unit.machine.shield or not command.shield, Reason.NO_SHIELD)


def answer(battle: Battle, command: Answer) -> Outcome:
    attack, unit = battle.attack, command.unit
    assert attack
    event: Event
    match command:
        case Cover(target=target, shield=shield):
            attack = replace(attack, coverers={**attack.coverers, target: Coverer(unit, shield)})
            event = Covered(unit, target, shield)
        case Decline():
            attack = replace(attack, declined=(*attack.declined, unit))
            event = Declined(unit)
        case Counter() | Shield() | Evade():
            reaction = Reaction(command.do)
            attack = replace(attack, reactions={**attack.reactions, unit: reaction})
            event = Reacted(unit, reaction)
    if isinstance(command, Counter):
        strike = Strike(unit, command.weapon, command.mercy)
        counter = OpenAttack((strike,), (_counter_target(attack, command),), counter=True)
        attack = replace(attack, counters={**attack.counters, unit: counter})
    return outcome(replace(battle, attack=attack), event)


def _can_react(battle: Battle, unit: Unit) -> bool:
    return unit.active and footing_of(battle.board, unit) is not Footing.HELPLESS


def _can_cover(battle: Battle, attack: OpenAttack, unit: Unit) -> bool:
    answered = {*attack.declined, *(coverer.unit for coverer in attack.coverers.values())}
    return (
        unit.active
        and unit.id not in answered
        and unit.id not in attack.targets
        and unit.side != battle.units[attack.attackers[0]].side
        and unit.machine.size is not Size.SHIP
        and not confused(unit.mp)
        and footing_of(battle.board, unit).may_fight
    )


def _counter_target(attack: OpenAttack, command: Counter) -> str:
    return attack.attackers[0] if command.target is None else command.target


def _check_counter(battle: Battle, unit: Unit, command: Counter) -> None:
    assert battle.attack
    require(not confused(unit.mp), Reason.CONFUSED)
    require(battle.rules.may_counter(unit), Reason.NO_COUNTERS_LEFT)
    weapon = modified_weapon(battle.board, unit, aimed_weapon(unit, command.weapon), counter=True)
    check_usable(battle.board, unit, weapon)
    target = _counter_target(battle.attack, command)
    require(target in battle.attack.attackers, Reason.NOT_AN_ATTACKER)
    check_reach(battle, unit, weapon, battle.units[target])
    check_dice(battle, battle.attack, weapon, 1)
