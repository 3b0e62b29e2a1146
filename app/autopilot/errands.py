"""Where a unit goes when it has nobody to attack: to the enemy, to its ship or to a friend."""

from app.autopilot.approach import Goal, approach
from app.autopilot.exchanges import Exchange
from app.autopilot.fighters import Fighter, affordable
from app.autopilot.places import Ground, Position, beside, safest
from app.autopilot.plans import Plan
from app.autopilot.situation import Situation
from app.rules.commands import Dock, End
from app.rules.machines import Size
from app.rules.modifiers import wielded
from app.rules.weapons import AreaWeapon, Shape


def errand(situation: Situation, within: list[Ground]) -> Plan:
    unit = situation.me.unit
    goals = [goal for each in situation.targets if (goal := _to_fight(situation, each))]
    place = approach(situation, within, goals)
    if place is None and unit.en < unit.machine.en:
        if plan := docking(situation, within):
            return plan
        place = next_to(situation, within, situation.ships)
    if place is None and unit.machine.size is not Size.SHIP:
        # It can still take hits for a friend that has something left to fire.
        place = next_to(situation, within, [each for each in situation.friends if each.weapons])
    return (*(place.moves(unit) if place else ()), End(unit.id))


def docking(situation: Situation, within: list[Ground]) -> Plan:
    """Nothing, unless a ship is within this turn's reach."""
    unit = situation.me.unit
    for ship in situation.ships:
        if alongside := beside([ship], within):
            return *safest(situation, alongside).moves(unit), Dock(unit.id, ship.unit.id)
    return ()


def next_to(situation: Situation, within: list[Ground], others: list[Fighter]) -> Position | None:
    return approach(situation, within, [Goal(each.square, 1, _anywhere) for each in others])


def _anywhere(_there: Fighter) -> bool:
    return True


def _to_fight(situation: Situation, target: Fighter) -> Goal | None:
    unit = situation.me.unit
    aimed = affordable(unit, unit.machine.aimed_weapons)
    areas = affordable(unit, unit.machine.area_weapons)
    reaches = [wielded(unit, each).range[1] for each in aimed]
    reaches += [each.range[1] + each.reach for each in areas]

    def serves(there: Fighter) -> bool:
        distance = there.square.distance(target.square)
        if not (distance and there.form.footing.may_fight):
            return False
        if not there.weapons:
            return any(_catches(each, there, target) for each in areas)
        return any(each.reaches(distance) for each in Exchange(situation, there, target).weapons)

    return Goal(target.square, max(reaches), serves) if reaches else None


def _catches(weapon: AreaWeapon, there: Fighter, target: Fighter) -> bool:
    mine, theirs = there.square, target.square
    if weapon.shape is Shape.LINE:
        in_line = any(-theirs.span < theirs[axis] - mine[axis] < mine.span for axis in (0, 1))
        return in_line and mine.distance(theirs) <= weapon.reach
    nearest, furthest = weapon.range
    return nearest - weapon.reach <= mine.distance(theirs) <= furthest + weapon.reach
