"""The message for each reason that a command can be refused."""

from app.locales.language import Message
from app.rules.refusals import Reason, Refusal
from app.table.events import QueueRefused
from app.table.missions.events import EffectSkipped
from app.table.queueing import RefusedTurn
from app.views.names import span

WORDING = {
    Reason.BATTLE_OVER: Message("The battle is over."),
    Reason.UNKNOWN_UNIT: Message("There is no such unit in this battle."),
    Reason.UNKNOWN_SIDE: Message("There is no such side in this battle."),
    Reason.UNKNOWN_WEAPON: Message("The machine has no such weapon."),
    Reason.UNKNOWN_ACTION: Message("The unit has no such special action."),
    Reason.NOT_ITS_TURN: Message("It is not this unit's turn."),
    Reason.CONFUSED: Message("The pilot is confused."),
    Reason.HELPLESS: Message("The machine is helpless here."),
    Reason.DOCKED: Message("Launch first."),
    Reason.ATTACK_OPEN: Message("An attack is still waiting for answers."),
    Reason.JOINT_OPEN: Message("Not while a joint attack is open."),
    Reason.ALREADY_JOINED: Message("It has joined the joint attack: fire or cancel."),
    Reason.NOT_JOINED: Message("It is not part of a joint attack."),
    Reason.NOT_THE_JOINT_TARGET: Message("The joint attack has another target."),
    Reason.ALREADY_DELAYED: Message("It has already delayed this round."),
    Reason.NOT_LATER: Message("It can only wait for a later unit that has yet to act."),
    Reason.NOT_AFTER_MOVING: Message("Not after moving or launching."),
    Reason.ALREADY_USED: Message("Already used this round."),
    Reason.NO_USES_LEFT: Message("No uses are left in this battle."),
    Reason.ALREADY_MOVED: Message("It has already moved this turn."),
    Reason.STRANDED: Message("Stranded: it can only take off, if it flies."),
    Reason.UNSUITED: Message("The machine is not suited to that environment."),
    Reason.BLOCKED: Message("That place is blocked or off the map."),
    Reason.OCCUPIED: Message("That place is taken."),
    Reason.NO_PATH: Message("Too far, or the way is blocked."),
    Reason.GOING_NOWHERE: Message("It is already there."),
    Reason.SWIMMING: Message("It cannot fight while swimming."),
    Reason.NOT_AWAKENED: Message("Only a Newtype or a Cyber-Newtype can use it."),
    Reason.NOT_ENOUGH_EN: Message("Not enough EN: %(has)s, needs %(needs)s."),
    Reason.NO_AMMO: Message("Out of ammo."),
    Reason.NOT_ENOUGH_MP: Message("Not enough MP: %(has)s, needs %(needs)s."),
    Reason.NOT_A_TARGET: Message("Only an enemy on the board, or a wreck, is a target."),
    Reason.TARGET_COUNT: Message("Choose at least one target, and %(most)s at most."),
    Reason.REPEATED_TARGET: Message("Each target can be named only once."),
    Reason.OUT_OF_RANGE: Message("Out of range: %(distance)s away, needs %(needs)s."),
    Reason.TARGET_IN_THE_AIR: Message("Melee cannot reach a target in the air."),
    Reason.TARGET_ON_THE_SURFACE: Message("Melee cannot reach the surface from under water."),
    Reason.AREA_WEAPON: Message("An area weapon is aimed at an area, on its own turn."),
    Reason.NOT_AN_AREA_WEAPON: Message("That is not an area weapon."),
    Reason.NEEDS_DIRECTION: Message("Choose a direction."),
    Reason.NEEDS_CELL: Message("Choose a cell on the map to aim at."),
    Reason.NOT_ASKED: Message("This unit is not being asked that."),
    Reason.NO_SHIELD: Message("The machine has no shield."),
    Reason.NO_COUNTERS_LEFT: Message("No counters are left in this round."),
    Reason.NOT_AN_ATTACKER: Message("A counter goes to one of the attackers."),
    Reason.CANNOT_COVER: Message("It can only cover an uncovered target beside it."),
    Reason.NOT_ITS_SHIP: Message("It can only dock with an active ship of its own side."),
    Reason.SHIPS_DO_NOT_DOCK: Message("Ships do not dock."),
    Reason.NOT_BESIDE_SHIP: Message("It must be right beside the ship."),
    Reason.NOT_DOCKED: Message("It is not aboard a ship."),
    Reason.NO_RIVAL: Message("A contest needs two different pilots."),
    Reason.NOT_CALLED: Message("That roll is not being called for."),
    Reason.ALREADY_ROLLED: Message("That has been rolled already."),
    Reason.NOT_HIDDEN: Message("There is no such hidden unit."),
    Reason.NEEDS_WARD: Message("A guard needs another unit of its own side to guard."),
    Reason.NO_ROOM: Message("There is no room for it on the map."),
    Reason.STILL_HIDDEN: Message("A hidden unit is not in the battle yet: reveal it first."),
    Reason.DESTROYED: Message("It is destroyed: give it HP first."),
    Reason.TOO_MANY_DICE: Message(
        "One attack, with its counters, can throw %(most)s dice at most."
    ),
    Reason.TOO_MANY_UNITS: Message("A battle has %(most)s units at most."),
    Reason.TOO_MANY_ADDED: Message(
        "A battle keeps track of %(most)s units at most, the removed included. Start a new one."
    ),
    Reason.TOO_MANY_CALLS: Message("At most %(most)s checks can be open. Withdraw one first."),
    Reason.TOO_MANY_INFLUENCES: Message(
        "A unit, a side or the map bears %(most)s of the GM's modifiers at most, and all of them"
        " together %(total)s. Lift one first."
    ),
    Reason.TOO_MANY_TERRAINS: Message("A map has %(most)s terrains of its own at most."),
    Reason.UNKNOWN_TERRAIN: Message("There is no such terrain in this battle."),
    Reason.UNKNOWN_ZONE: Message("There is no such zone in this battle."),
    Reason.UNKNOWN_TRIGGER: Message("There is no such trigger in this battle."),
    Reason.UNKNOWN_OBJECTIVE: Message("There is no such objective in this battle."),
    Reason.NEEDS_TARGET: Message("A hunter needs a unit of another side to hunt."),
    Reason.UNREADABLE_EFFECT: Message("The effect is incomplete."),
    Reason.ID_TAKEN: Message("Another unit already has that id."),
    Reason.NOT_OVER: Message("The battle is not over."),
    Reason.NO_CHANGE: Message("That would change nothing."),
    Reason.PAUSED: Message("The GM has paused the battle."),
    Reason.TARGET_FALLEN: Message("The target has fallen."),
    Reason.QUEUE_UNDONE: Message("An undo has withdrawn it."),
    Reason.NOTHING_TO_UNDO: Message("There is nothing left to undo."),
    Reason.NOTHING_TO_REDO: Message("Only an undo that no play has followed can be redone."),
    Reason.ALREADY_UNDONE: Message("That has already been undone."),
    Reason.OVERTAKEN: Message("Somebody has just acted, so nothing was changed. Look at the log."),
    Reason.RESULT_CONFIRMED: Message("The result is confirmed. Take that back on its page first."),
}


def refusal_message(refusal: Refusal) -> Message:
    figures = refusal.figures
    if refusal.reason is Reason.OUT_OF_RANGE:
        return WORDING[refusal.reason].fill(
            distance=figures["distance"], needs=span((figures["low"], figures["high"]))
        )
    return WORDING[refusal.reason].fill(**figures)


def why_refused(stored: EffectSkipped | QueueRefused | RefusedTurn) -> Message:
    return refusal_message(Refusal(stored.reason, **dict(stored.figures)))


def why_not(refusal: Refusal | None) -> Message | None:
    return refusal_message(refusal) if refusal else None
