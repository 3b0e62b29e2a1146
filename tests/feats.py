"""Feats for tests: written out, or made up at random."""

from app.formats.feats import check_modifier
from app.formats.problems import Problem
from app.rules.board import CustomTerrain, Terrain
from app.rules.feats import Action, Feat, Influence, Modifier, Posture, Stat, When
from app.rules.morale import Morale
from app.rules.weapons import Effect, Method

OF_A_BLOW = [
    stat
    for stat in Stat
    if stat not in (Stat.MOVE, Stat.RANGE, Stat.EN_COST, Stat.HP_PER_ROUND, Stat.EN_PER_ROUND)
]
LARGEST = {Stat.CRIT: 8, Stat.DIE: 1, Stat.MOVE: 3, Stat.RANGE: 2, Stat.AB: 8, Stat.AC: 8}


def modifier(changes, by, percent=False, **when):
    return Modifier(Stat(changes), by, percent, When(**when))


def gifted(*modifiers, **spec):
    """For `drawn`: a unit with one feat, called "gift"."""
    return {"feats": (Feat("gift", modifiers=modifiers),), **spec}


def special(name, *modifiers, en=0, rounds=0, text="", uses=None):
    return Feat(name, text, modifiers=modifiers, action=Action(en, rounds, uses))


def terrain(*modifiers, base=".", cost=1, name="Forest"):
    return CustomTerrain(name, Terrain(base), move_cost=cost, modifiers=modifiers)


def random_modifier(rng, stats=tuple(Stat)):
    """One that a file may hold."""
    conditions = {
        "method": rng.choice(list(Method)),
        "effect": rng.choice(list(Effect)),
        "reaction": rng.choice(list(Posture)),
        "mercy": rng.random() < 0.5,
        "joint": rng.random() < 0.5,
        "morale": tuple(rng.sample(list(Morale), 2)),
        "hp_up_to": rng.randint(30, 99),
    }
    stat, percent = rng.choice(stats), rng.random() < 0.3
    largest = 100 if percent else LARGEST.get(stat, 20)
    when = dict(rng.sample(list(conditions.items()), rng.choice([0, 1, 1, 2])))
    made = modifier(stat, rng.randint(-largest, largest), percent, **when)
    try:
        check_modifier(made)
    except Problem:
        return random_modifier(rng, stats)
    return made


def random_gifts(rng):
    """A unit's feats and influences."""

    def some(most):
        return tuple(random_modifier(rng) for _ in range(rng.randint(0, most)))

    en, rounds, uses = rng.randint(0, 10), rng.randint(0, 1), rng.choice([None, 1, 2])
    action = special("trick", *some(2), en=en, rounds=rounds, uses=uses)
    weather = Influence("weather", some(2), rng.choice([None, 1, 2]))
    return {
        "feats": (Feat("gift", modifiers=some(8)), action)[: rng.randint(1, 2)],
        "influences": (weather,) * rng.randint(0, 1),
    }
