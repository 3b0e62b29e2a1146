"""Which unit on autopilot is to decide, and what it decides."""

from app.autopilot.answers import cover, reaction
from app.autopilot.plans import Plan
from app.autopilot.reckoner import Reckoner
from app.autopilot.tactics import Flown
from app.autopilot.turns import turn
from app.rules.battle import Battle
from app.rules.reactions import Question, waiting
from app.rules.turns import group


def due(battle: Battle, flown: Flown) -> list[str]:
    """The units to ask, until one has a plan."""
    if battle.attack:
        # Cover goes first, so that a target reacts knowing who takes the hit.
        asked = sorted(waiting(battle).items(), key=lambda each: each[1] is Question.REACTION)
        return [unit for unit, _ in asked if unit in flown]
    acting = [unit for unit in group(battle) if unit in flown]
    if battle.joint is None:
        return acting
    # A joint attack is fired by whoever opened it, so a person's is left to that person.
    opener = [unit for unit in battle.joint.attackers[:1] if unit in flown]
    return [unit for unit in acting if unit not in battle.joint.attackers] + opener


def decide(battle: Battle, unit: str, flown: Flown, reckoner: Reckoner | None = None) -> Plan:
    """Commands for a unit that is `due`, to be played in order. Only the last can roll dice."""
    reckoner = reckoner or Reckoner(battle.board)
    if battle.attack is None:
        return turn(reckoner, battle, unit, flown)
    answer = reaction if unit in battle.attack.targets else cover
    return (answer(reckoner, battle, unit, flown[unit]),)
