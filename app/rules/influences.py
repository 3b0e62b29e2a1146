"""Putting temporary modifiers on units and sides, and ending them."""

from collections import defaultdict
from dataclasses import replace
from itertools import filterfalse

from app.rules.battle import Battle
from app.rules.events import InfluenceEnded, Outcome, outcome
from app.rules.feats import Influence
from app.rules.labels import Labels
from app.rules.units import Unit


def with_influence(unit: Unit, influence: Influence) -> Unit:
    """Replaces any influence of the same name, so that nothing stacks with itself."""
    others = (each for each in unit.influences if each.name != influence.name)
    return replace(unit, influences=(*others, influence))


def with_side_influences(battle: Battle, side: str, influences: tuple[Influence, ...]) -> Battle:
    """Sets the side's influences. The copies on its units are not changed."""
    changed = {**battle.side_influences, side: influences}
    return replace(battle, side_influences={key: each for key, each in changed.items() if each})


def expire_influences(battle: Battle) -> Outcome:
    """Ends the influences whose last round is past. Hidden and fallen units get no event."""

    def is_over(influence: Influence) -> bool:
        return influence.last_round is not None and influence.last_round < battle.round

    def freed(unit: Unit) -> Unit:
        left = tuple(each for each in unit.influences if not is_over(each))
        return unit if left == unit.influences else replace(unit, influences=left)

    ended: defaultdict[tuple[str, Labels], list[str]] = defaultdict(list)
    for unit in battle.units.values():
        for influence in filter(is_over, unit.influences if unit.in_action else ()):
            ended[influence.name, influence.labels].append(unit.id)
    for side, influences in battle.side_influences.items():
        if any(map(is_over, influences)):
            battle = with_side_influences(battle, side, tuple(filterfalse(is_over, influences)))
    on_zones = battle.board.influences
    if over := [each.influence for each in on_zones if is_over(each.influence)]:
        left = tuple(each for each in on_zones if not is_over(each.influence))
        battle = replace(battle, board=replace(battle.board, influences=left))
        for influence in over:
            ended.setdefault((influence.name, influence.labels), [])
    hidden = {key: freed(unit) for key, unit in battle.hidden.items()}
    return outcome(
        replace(battle.with_units(*map(freed, battle.units.values())), hidden=hidden),
        *(InfluenceEnded(name, labels, tuple(units)) for (name, labels), units in ended.items()),
    )
