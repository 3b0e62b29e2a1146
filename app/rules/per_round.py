"""The HP and EN that units gain or lose when a round begins. This rule is ours."""

from collections.abc import Iterator
from dataclasses import replace

from app.rules.battle import Battle
from app.rules.events import Outcome, RoundChange, RoundChanges, outcome
from app.rules.feats import Stat
from app.rules.modifiers import modifier_terms
from app.rules.terms import Term, Terms, nonzero, total
from app.rules.units import Unit


def apply_per_round(battle: Battle) -> Outcome:
    changes = [each for unit in battle.on_board if unit.active for each in _changes(battle, unit)]
    if not changes:
        return Outcome(battle)
    units = dict(battle.units)
    for change in changes:
        unit = units[change.unit]
        is_hp = change.figure == "hp"
        units[unit.id] = replace(unit, hp=change.after) if is_hp else replace(unit, en=change.after)
    return outcome(replace(battle, units=units), RoundChanges(tuple(changes)))


def _changes(battle: Battle, unit: Unit) -> Iterator[RoundChange]:
    switch = nonzero([Term("house_rule", battle.rules.en_per_round, percent=True)])
    hp_terms = modifier_terms(battle.board, unit, Stat.HP_PER_ROUND)
    en_terms = switch + modifier_terms(battle.board, unit, Stat.EN_PER_ROUND)
    if (hp := _changed(unit.hp, 1, unit.machine.hp, hp_terms)) != unit.hp:
        yield RoundChange(unit.id, "hp", unit.hp, hp, hp_terms)
    if (en := _changed(unit.en, 0, unit.machine.en, en_terms)) != unit.en:
        yield RoundChange(unit.id, "en", unit.en, en, en_terms)


def _changed(now: int, least: int, full: int, terms: Terms) -> int:
    if not terms:
        return now
    amount = total(term for term in terms if not term.percent)
    percent = total(term for term in terms if term.percent)
    share = int(full * percent / 100)  # Unlike `//`, this rounds toward zero.
    return max(least, min(now + amount + share, full))
