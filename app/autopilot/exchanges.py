"""What an attack on one target is worth, once the target has answered as best it can."""

from functools import cached_property
from typing import NamedTuple

from app.autopilot.estimates import WRECK_SHARE, ExpectedLoss
from app.autopilot.fighters import Fighter
from app.autopilot.reserves import is_now_or_never, saves_last_shot
from app.autopilot.situation import Situation
from app.rules.battle import Reaction
from app.rules.units import DESTROYED_AT
from app.rules.weapons import Weapon

CLOSING_ROUNDS = 4  # rounds for which a unit would rather close in than fire a wasteful weapon
_COUNTER_LOSS_WEIGHT = 0.4  # the weight of harm taken, against harm done
_CAREFUL_LOSS_WEIGHT = 1.0  # for a unit that must not fall
_UNHARMED = ExpectedLoss(0, 0)


class _Gain(NamedTuple):
    countering: ExpectedLoss  # of a target that counters, and so does not guard itself
    guarded: float  # its loss if it guards instead


class Exchange:
    def __init__(self, situation: Situation, me: Fighter, target: Fighter) -> None:
        self.me, self.target = me, target
        self._situation = situation
        self._wastes = situation.cache.wastes(me, target)
        self._gains: dict[str, _Gain] = {}
        careful = situation.task.is_careful(me.unit.id)
        self._weight = _CAREFUL_LOSS_WEIGHT if careful else _COUNTER_LOSS_WEIGHT

    @cached_property
    def weapons(self) -> list[Weapon]:
        """The weapons that are worth firing at the target."""
        able = [
            weapon
            for weapon in self.me.weapons
            if weapon.name in self._wastes and not (weapon.ammo and self._saves(weapon))
        ]
        if not self._would_close_in:
            return able
        return [each for each in able if self._gain(each).countering.loss > self.waste(each)]

    def waste(self, weapon: Weapon) -> float:
        return self._wastes[weapon.name]

    def mercy(self, weapon: Weapon) -> bool:
        return self._situation.shows_mercy(self.me, weapon, self.target)

    def value(self, weapon: Weapon, distance: int) -> float:
        """The attack's value before wasted EN is taken off, which a multi-lock pays only once."""
        (unguarded, falls), guarded = self._gain(weapon)
        return min(guarded, unguarded - self._weight * (1 - falls) * self.counter(distance).loss)

    def counter(self, distance: int) -> ExpectedLoss:
        """The expected loss from the worst counter that reaches this far."""
        worst = _UNHARMED
        for weapon, loss in self._counters:
            if loss > worst and weapon.reaches(distance):
                worst = loss
        return worst

    def falls(self, weapon: Weapon) -> float:
        return self._gain(weapon).countering.falls

    def _saves(self, weapon: Weapon) -> bool:
        cache, battle, task = self._situation.cache, self._situation.battle, self._situation.task
        return saves_last_shot(cache, battle, task, self.me, weapon, self.target)

    @property
    def _would_close_in(self) -> bool:
        """Whether it can afford to hold its fire until a thriftier weapon reaches."""
        situation, me = self._situation, self.me
        return (
            situation.battle.round <= CLOSING_ROUNDS
            and me.capabilities.footing.may_move
            and me.capabilities.move > 0
            and not (situation.stays_put or is_now_or_never(situation.battle, me))
            and self.target.unit.id not in situation.task.hunted
        )

    @cached_property
    def _counters(self) -> list[tuple[Weapon, ExpectedLoss]]:
        cache, me, target = self._situation.cache, self.me, self.target
        able = cache.wastes(target, me) if target.counters else {}
        return [
            (weapon, me.expected_loss(cache.estimate(target, weapon, me, counter=True)))
            for weapon in target.counters
            if weapon.name in able
        ]

    def _gain(self, weapon: Weapon) -> _Gain:
        if weapon.name not in self._gains:
            self._gains[weapon.name] = self._compute_gain(weapon)
        return self._gains[weapon.name]

    def _compute_gain(self, weapon: Weapon) -> _Gain:
        estimate, me, target = self._situation.cache.estimate, self.me, self.target
        mercy, joint = self.mercy(weapon), self._situation.battle.joint is not None
        plain = estimate(me, weapon, target, mercy=mercy, joint=joint)
        if target.unit.hp <= 0:
            share = min(1, plain.damage / (target.unit.hp - DESTROYED_AT))
            gain = WRECK_SHARE * target.capabilities.worth * plain.chance * share
            return _Gain(ExpectedLoss(gain, 0), gain)
        guard = Reaction.SHIELD if target.unit.machine.shield else Reaction.EVADE
        guarded = estimate(me, weapon, target, guard, mercy=mercy, joint=joint)
        return _Gain(target.expected_loss(plain), target.expected_loss(guarded).loss)
