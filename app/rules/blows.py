"""One strike against one target: all that is known of it before the dice (rules 5.3 to 5.10)."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.rules import morale
from app.rules.accuracy import Verdict, ab_terms, ac_terms, verdict
from app.rules.battle import Battle, OpenAttack, Reaction, Strike
from app.rules.damage import Formula
from app.rules.dice import Pool
from app.rules.morale import Morale
from app.rules.targeting import aimed_weapon, finds_weak_point
from app.rules.terms import Term, Terms, that_count, total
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
            yield self.attacker, morale.for_striking(hit=hit, felled=felled)
        yield (self.victim, morale.WAS_HIT) if hit else (self.target, morale.DODGED)


def line_up(battle: Battle, attack: OpenAttack) -> list[Blow]:
    """In the order that they are rolled (rule 6.3)."""
    return [
        _blow(battle, attack, strike, target)
        for strike in attack.strikes
        for target in attack.targets
    ]


def _blow(battle: Battle, attack: OpenAttack, strike: Strike, target_id: str) -> Blow:
    attacker, target = battle.units[strike.unit], battle.units[target_id]
    weapon = aimed_weapon(attacker, strike.weapon)
    reaction, coverer = attack.reactions.get(target_id), attack.coverers.get(target_id)
    victim = battle.units[coverer.unit] if coverer else target
    spirit = morale.morale(attacker.mp)
    melee_steps = morale.MELEE_DIE_STEPS.get(spirit, 0) if weapon.method is Method.MELEE else 0
    first_target = target_id == attack.targets[0]
    evading = reaction is Reaction.EVADE
    return Blow(
        attacker=attacker.id,
        weapon=weapon.name,
        target=target.id,
        victim=victim.id,
        reaction=reaction,
        ab=_base_and_changes(ab_terms(attacker, weapon, mercy=strike.mercy)),
        ac=_base_and_changes(ac_terms(battle.board, target, weapon.method, evading=evading)),
        crit=weapon.crit,
        shots=weapon.shots,
        dice=weapon.dice,
        die_steps=that_count([Term("morale", melee_steps)]),
        formula=Formula(
            weapon.effect,
            attacker.machine.attack,
            victim.machine.defense,
            burst=weapon.shots > 1,
            weak_point=not coverer and finds_weak_point(attacker, weapon, target),
            shielded=coverer.shield if coverer else reaction is Reaction.SHIELD,
        ),
        mercy=strike.mercy,
        super_strike=first_target and spirit is Morale.SUPER,
        first_target=first_target,
        at_wreck=target.wreck,
    )


def _base_and_changes(terms: Iterator[Term]) -> Terms:
    return next(terms), *that_count(terms)
