"""What one unit's decision is made from: the unit, its stance and task, and the other units."""

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.estimates import health
from app.autopilot.fighters import Capabilities, Fighter, next_round
from app.autopilot.tactics import NO_TASK, Task
from app.formats.stances import Stance, Tactic
from app.rules.battle import Battle
from app.rules.board import Square
from app.rules.footing import Footing
from app.rules.machines import Size
from app.rules.units import Unit
from app.rules.weapons import Weapon

_SHARE_OF_FIRE = 0.4  # how likely an enemy that could attack this unit is to choose it
_EN_PRICE = 0.3  # of its worth, for all of its EN


class Situation:
    def __init__(
        self, cache: EstimateCache, battle: Battle, unit: str, tactic: Tactic, task: Task = NO_TASK
    ) -> None:
        self.cache = cache
        self.battle = battle
        self.stance = tactic.stance
        self.task = task
        self.me = cache.fighter(battle.units[unit])
        side = self.me.unit.side
        self.others = [cache.fighter(other) for other in battle.on_board if other.id != unit]
        standing = [other for other in self.others if other.unit.hp > 0]
        self.friends = [other for other in standing if other.unit.side == side]
        self.enemies = [other for other in standing if other.unit.side != side]
        self.ward = self._ward(tactic.ward) if tactic.stance is Stance.GUARD else None
        self.escorted = [friend for friend in self.friends if friend.unit.id in task.escorted]
        self.preferred = self._preferred()
        self.stays_put = bool(  # whether it has a better place to be than close to the enemy
            self.stance is Stance.HOLD
            or self.ward
            or task.destination
            or (task.keeps_close and self.escorted)
        )
        self._place_values: dict[Capabilities, float] = {}

    @property
    def targets(self) -> list[Fighter]:
        cruel, task = self.stance is Stance.CRUEL, self.task
        if not (cruel or task.to_destroy or task.protected):
            return self.enemies

        def is_target(unit: Unit) -> bool:
            if unit.side == self.me.unit.side or unit.id in task.protected:
                return False
            return (
                unit.hp > 0 or unit.id in task.to_destroy or (cruel and unit.id not in task.spared)
            )

        return [other for other in self.others if is_target(other.unit)]

    @property
    def ships(self) -> list[Fighter]:
        """The ships that it may dock with."""
        if self.me.unit.machine.size is Size.SHIP:
            return []
        return [friend for friend in self.friends if friend.unit.machine.size is Size.SHIP]

    def spares(self, enemy: Fighter) -> bool:
        return spares(self.stance, self.task, enemy)

    def shows_mercy(self, me: Fighter, weapon: Weapon, target: Fighter) -> bool:
        """Mercy costs AB, so it is kept for a blow that could destroy the target or its coverer."""
        if not (self.task.spared or self.stance is Stance.CAPTURE):
            return False
        spared = (each for each in self.enemies if each.unit.id in self.task.spared)
        victims = [each for each in spared if each.square.distance(target.square) == 1]
        return any(
            self.battle.joint is not None
            or is_unknown_prize(self.task, victim)
            or self.cache.estimate(me, weapon, victim).could_destroy(victim.unit.hp)
            for victim in ([target, *victims] if self.spares(target) else victims)
        )

    def danger(self, me: Fighter) -> float:
        """The worth that `me` can expect to lose, around here, before its next turn."""
        return self._danger(me, self.threats(me.square))

    def place_value(self, me: Fighter) -> float:
        """What a round on its terrain and in its zones is worth, to compare with other places."""
        if me.capabilities not in self._place_values:
            threats = self.threats(self.me.square, self.me.capabilities.move)
            self._place_values[me.capabilities] = self.upkeep(me) - self._danger(me, threats)
        return self._place_values[me.capabilities]

    def upkeep(self, me: Fighter) -> float:
        """The worth of the HP and EN that it gains as the next round begins. A loss is negative."""
        unit, full = me.unit, me.unit.machine.hp
        later = next_round(self.battle.board, self.battle.rules, unit)
        mended = me.worth * (health(later.hp, full) - health(unit.hp, full))
        return mended + en_price(me, later.en - unit.en)

    def shelter(self, square: Square, footing: Footing) -> float:
        """A score of safety, to break ties between places."""
        beside = any(square.distance(friend.square) == 1 for friend in self.friends)
        return beside / 2 - len(self.threats(square)) - footing.rank

    def threats(self, square: Square, around: int = 0) -> list[Fighter]:
        """The enemies that could attack it in their next turn, or a place that far around it."""
        return [
            enemy
            for enemy in self.enemies
            if enemy.weapons
            and square.distance(enemy.square) <= enemy.capabilities.move + enemy.reach + around
        ]

    def _danger(self, me: Fighter, threats: list[Fighter]) -> float:
        return _SHARE_OF_FIRE * sum(
            max(
                me.expected_loss(self.cache.estimate(enemy, each, me)).loss
                for each in enemy.weapons
            )
            for enemy in threats
        )

    def _preferred(self) -> frozenset[str]:
        """The enemies to attack first: the hunted, or else those that hinder its task."""
        hunted = self.task.hunted
        if hunted and not (self.task.keeps_close and self.escorted):
            return hunted
        found = [enemy for friend in self.escorted for enemy in self.threats(friend.square)]
        if cells := self.task.destination:
            found += (enemy for enemy in self.enemies if not cells.isdisjoint(enemy.square.cells))
        return hunted.union(enemy.unit.id for enemy in found)

    def _ward(self, name: str | None) -> Fighter | None:
        """While the ward is docked its ship stands in for it; once it falls there is none."""
        ward = self.battle.units.get(name or "")
        guarded = ward and (ward.aboard or ward.id)
        return next((friend for friend in self.friends if friend.unit.id == guarded), None)


def spares(stance: Stance, task: Task, enemy: Fighter) -> bool:
    key = enemy.unit.id
    return key in task.spared or (stance is Stance.CAPTURE and key not in task.to_destroy)


def is_unknown_prize(task: Task, enemy: Fighter) -> bool:
    """Whether it must be spared and is masked, so that any blow might destroy it."""
    return enemy.unit.id in task.spared and enemy.unit.id in task.guessed


def en_price(me: Fighter, en: int) -> float:
    return _EN_PRICE * me.worth * en / max(1, me.unit.machine.en)
