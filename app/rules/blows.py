"""A blow is one strike against one target: its figures before the dice (rules 5.3 to 5.10)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from app.rules import morale
from app.rules.accuracy import Verdict, ab_terms, ac_terms, verdict
from app.rules.battle import Battle, OpenAttack, Reaction, Strike
from app.rules.damage import Formula, formula_of
from app.rules.dice import D20, Pool
from app.rules.feats import Posture, Stat
from app.rules.house_rules import BurstDice
from app.rules.modifiers import AttackContext, modified_weapon, terms_by_stat
from app.rules.morale import Morale, MpModifiers
from app.rules.targeting import aimed_weapon, finds_weak_point
from app.rules.terms import Term, Terms, nonzero, total
from app.rules.units import Unit
from app.rules.weapons import Method


@dataclass(frozen=True, slots=True)
class Blow:
    attacker: str
    weapon: str
    target: str
    victim: str  # who takes a hit: the target, or its coverer
    reaction: Reaction | None
    ab: Terms
    ac: Terms
    crit: int
    shots: int
    dice: Pool
    die_steps: Terms
    formula: Formula
    mercy: bool
    super_strike: bool
    first_target: bool
    at_wreck: bool
    crit_terms: Terms = ()  # the modifiers that `crit` already holds
    range_terms: Terms = ()
    mp_modifiers: MpModifiers = morale.UNMODIFIED
    dice_once: bool = False  # for the whole burst, and not for each shot that hits

    @property
    def modifiers(self) -> list[tuple[Stat, Term]]:
        """Every modifier that affects its dice, or the MP changes that follow."""
        mp = self.mp_modifiers
        figures = {
            Stat.AB: self.ab,
            Stat.AC: self.ac,
            Stat.CRIT: self.crit_terms,
            Stat.DIE: self.die_steps,
            Stat.DAMAGE_DEALT: self.formula.dealt,
            Stat.DAMAGE_TAKEN: self.formula.taken,
            Stat.MP_HIT: mp.hit,
            Stat.MP_MISSED: mp.missed,
            Stat.MP_SHOT_DOWN: mp.shot_down,
            Stat.MP_WAS_HIT: mp.was_hit,
            Stat.MP_DODGED: mp.dodged,
        }
        return [(stat, term) for stat, terms in figures.items() for term in terms if term.modifier]

    def verdict(self, face: int) -> Verdict:
        return verdict(face, total(self.ab), total(self.ac), self.crit)

    def pool(self, *, critical: bool) -> Pool:
        return self.dice.stepped(total(self.die_steps) + critical)

    def mp_terms(self, *, hit: bool, felled: bool) -> Iterator[tuple[str, Term]]:
        """Whose MP this blow changes, and by what (rule 7.2)."""
        if self.super_strike:
            yield self.attacker, morale.SUPER_STRIKE_SPENT
        if self.at_wreck:
            return
        if self.first_target and not self.super_strike:
            for term in self.mp_modifiers.applied_to(
                morale.attacker_change(hit=hit, felled=felled)
            ):
                yield self.attacker, term
        for term in self.mp_modifiers.applied_to(morale.WAS_HIT if hit else morale.DODGED):
            yield (self.victim if hit else self.target), term


def blows_of(battle: Battle, attack: OpenAttack) -> list[Blow]:
    """The attack's blows, in the order that they are rolled (rule 6.3)."""
    return [
        blow_of(battle, attack, strike, target)
        for strike in attack.strikes
        for target in attack.targets
    ]


def blow_of(battle: Battle, attack: OpenAttack, strike: Strike, target_id: str) -> Blow:
    attacker, target = battle.units[strike.unit], battle.units[target_id]
    weapon = aimed_weapon(attacker, strike.weapon)
    reaction, coverer = attack.reactions.get(target_id), attack.coverers.get(target_id)
    victim = battle.units[coverer.unit] if coverer else target

    def modifiers_of(unit: Unit) -> Mapping[Stat, Terms]:
        context = AttackContext(weapon, _postures(attack, unit.id), strike.mercy, attack.joint)
        return terms_by_stat(battle.board, unit, context)

    attackers, targets = modifiers_of(attacker), modifiers_of(target)
    victims = modifiers_of(victim) if coverer else targets
    attacker_morale = morale.morale(attacker.mp)
    melee_steps = (
        morale.MELEE_DIE_STEPS.get(attacker_morale, 0) if weapon.method is Method.MELEE else 0
    )
    first_target = target_id == attack.targets[0]
    ac = ac_terms(battle.board, target, weapon.method, evading=reaction is Reaction.EVADE)
    crit_terms = attackers[Stat.CRIT]
    modified = modified_weapon(battle.board, attacker, weapon, counter=attack.counter)
    return Blow(
        attacker=attacker.id,
        weapon=weapon.name,
        target=target.id,
        victim=victim.id,
        reaction=reaction,
        ab=_base_and_changes(ab_terms(attacker, weapon, mercy=strike.mercy)) + attackers[Stat.AB],
        ac=_base_and_changes(ac) + targets[Stat.AC],
        crit=max(1, min(weapon.crit - total(crit_terms), D20.sides)),
        shots=weapon.shots,
        dice=weapon.dice,
        die_steps=nonzero([Term("morale", melee_steps)]) + attackers[Stat.DIE],
        formula=formula_of(
            weapon.effect,
            attacker.machine.attack,
            victim.machine.defense,
            burst=weapon.shots > 1,
            weak_point=not coverer and finds_weak_point(attacker, modified, target),
            shielded=coverer.shield if coverer else reaction is Reaction.SHIELD,
            dealt=attackers[Stat.DAMAGE_DEALT],
            taken=victims[Stat.DAMAGE_TAKEN],
        ),
        mercy=strike.mercy,
        super_strike=first_target and attacker_morale is Morale.SUPER,
        first_target=first_target,
        at_wreck=target.wreck,
        crit_terms=crit_terms,
        range_terms=attackers[Stat.RANGE],
        mp_modifiers=MpModifiers(
            hit=attackers[Stat.MP_HIT],
            missed=attackers[Stat.MP_MISSED],
            shot_down=attackers[Stat.MP_SHOT_DOWN],
            was_hit=victims[Stat.MP_WAS_HIT],
            dodged=targets[Stat.MP_DODGED],
        ),
        dice_once=weapon.shots > 1 and battle.rules.burst_dice is BurstDice.ONCE,
    )


def _postures(attack: OpenAttack, unit: str) -> tuple[Posture, ...]:
    if unit in attack.reactions:
        return (Posture(attack.reactions[unit]),)
    for coverer in attack.coverers.values():
        if coverer.unit == unit:
            return (Posture.COVER, Posture.SHIELD) if coverer.shield else (Posture.COVER,)
    return (Posture.COUNTER,) if attack.counter and unit in attack.attackers else ()


def _base_and_changes(terms: Iterator[Term]) -> Terms:
    return next(terms), *nonzero(terms)
