"""Feats and abilities that a unit uses in its turn, before attacking (rules 1.7, 3.3)."""

from dataclasses import replace

from app.rules.battle import Battle
from app.rules.commands import Use
from app.rules.events import ActionUsed, EnPaid, Outcome, outcome
from app.rules.feats import Action, Feat, Influence
from app.rules.influences import with_influence
from app.rules.refusals import Reason, Refusal, require
from app.rules.units import Unit, one_more


def special_actions(unit: Unit) -> list[Feat]:
    return [feat for feat in unit.feats if feat.action]


def check_use(battle: Battle, command: Use) -> None:
    unit = battle.units[command.unit]
    feat, action = _named(unit, command.action)
    require(unit.uses_left(feat) != 0, Reason.NO_USES_LEFT)
    require(feat.name not in unit.turn.used, Reason.ALREADY_USED)
    require(unit.en >= action.en, Reason.NOT_ENOUGH_EN, has=unit.en, needs=action.en)


def use(battle: Battle, command: Use) -> Outcome:
    unit = battle.units[command.unit]
    feat, action = _named(unit, command.action)
    paid = EnPaid(unit.id, unit.en, unit.en - action.en)
    unit = replace(unit, en=paid.after, turn=replace(unit.turn, used=(*unit.turn.used, feat.name)))
    if action.uses is not None:
        unit = replace(unit, uses_spent=one_more(unit.uses_spent, feat.name))
    if feat.modifiers:
        last_round = battle.round + action.rounds
        unit = with_influence(unit, Influence(feat.name, feat.modifiers, last_round, feat.labels))
    event = ActionUsed(unit.id, feat, paid, uses_left=unit.uses_left(feat))
    return outcome(battle.with_units(unit), event)


def _named(unit: Unit, name: str) -> tuple[Feat, Action]:
    for feat in unit.feats:
        if feat.name == name and feat.action:
            return feat, feat.action
    raise Refusal(Reason.UNKNOWN_ACTION)
