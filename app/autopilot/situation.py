"""What one unit's decision is made from: the unit, its stance and the other units."""

from app.autopilot.estimate_cache import EstimateCache
from app.autopilot.fighters import Fighter
from app.formats.stances import Stance, Tactic
from app.rules.battle import Battle
from app.rules.board import Square
from app.rules.footing import Footing
from app.rules.machines import Size
from app.rules.weapons import Weapon

_SHARE_OF_FIRE = 0.4  # how likely an enemy that could attack this unit is to choose it


class Situation:
    def __init__(self, cache: EstimateCache, battle: Battle, unit: str, tactic: Tactic) -> None:
        self.cache = cache
        self.battle = battle
        self.stance = tactic.stance
        self.me = cache.fighter(battle.units[unit])
        side = self.me.unit.side
        self.others = [cache.fighter(other) for other in battle.on_board if other.id != unit]
        standing = [other for other in self.others if other.unit.hp > 0]
        self.friends = [other for other in standing if other.unit.side == side]
        self.enemies = [other for other in standing if other.unit.side != side]
        self.ward = self._ward(tactic.ward) if tactic.stance is Stance.GUARD else None

    @property
    def targets(self) -> list[Fighter]:
        if self.stance is not Stance.CRUEL:
            return self.enemies
        return [other for other in self.others if other.unit.side != self.me.unit.side]

    @property
    def ships(self) -> list[Fighter]:
        """The ships that it may dock with."""
        if self.me.unit.machine.size is Size.SHIP:
            return []
        return [friend for friend in self.friends if friend.unit.machine.size is Size.SHIP]

    def shows_mercy(self, me: Fighter, weapon: Weapon, target: Fighter) -> bool:
        """Mercy costs AB, so it is kept for a blow that could destroy."""
        if self.stance is not Stance.CAPTURE:
            return False
        blow = self.cache.estimate(me, weapon, target)
        return self.battle.joint is not None or blow.could_destroy(target.unit.hp)

    def danger(self, me: Fighter) -> float:
        """The worth that `me` can expect to lose, around here, before its next turn."""
        return _SHARE_OF_FIRE * sum(
            max(
                me.expected_loss(self.cache.estimate(enemy, each, me)).loss
                for each in enemy.weapons
            )
            for enemy in self._threats(self.me.square)
        )

    def shelter(self, square: Square, footing: Footing) -> float:
        """A score of safety, to break ties between places."""
        beside = any(square.distance(friend.square) == 1 for friend in self.friends)
        return beside / 2 - len(self._threats(square)) - footing.rank

    def _threats(self, square: Square) -> list[Fighter]:
        return [
            enemy
            for enemy in self.enemies
            if enemy.weapons
            and square.distance(enemy.square) <= enemy.capabilities.move + enemy.reach
        ]

    def _ward(self, name: str | None) -> Fighter | None:
        """While the ward is docked its ship stands in for it; once it falls there is none."""
        ward = self.battle.units.get(name or "")
        guarded = ward and (ward.aboard or ward.id)
        return next((friend for friend in self.friends if friend.unit.id == guarded), None)
