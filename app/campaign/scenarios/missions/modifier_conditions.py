"""The "only when" of a modifier in a trigger, as conditions that are added and removed singly."""

from dataclasses import replace
from typing import Any

from app.formats.feats import check_modifier
from app.formats.problems import Problem
from app.rules.feats import Modifier, Posture, When
from app.rules.morale import Morale
from app.rules.weapons import Effect, Method

# Each is chosen by the name of its field and, after a colon, its value.
CONDITIONS = {
    **{f"method:{each}": When(method=each) for each in Method},
    **{f"effect:{each}": When(effect=each) for each in Effect},
    **{f"reaction:{each}": When(reaction=each) for each in Posture},
    **{f"mercy:{each}": When(mercy=each) for each in (True, False)},
    **{f"joint:{each}": When(joint=each) for each in (True, False)},
    **{f"morale:{each}": When(morale=(each,)) for each in Morale},
    "hp_up_to": When(hp_up_to=50),  # Its figure is typed afterwards.
}


def toggled(when: When, choice: str) -> When:
    """Removes the condition if `when` has it. Otherwise sets it, replacing one of its kind."""
    field, value = _field_and_value(choice)
    if field == "morale":
        levels = {*when.morale} ^ {*value}
        return replace(when, morale=tuple(each for each in Morale if each in levels))
    fields: dict[str, Any] = {field: None if _has(when, choice) else value}
    return replace(when, **fields)


def chosen(modifier: Modifier) -> dict[str, When]:
    return {choice: each for choice, each in CONDITIONS.items() if _has(modifier.when, choice)}


def offered(modifier: Modifier) -> dict[str, When]:
    """The conditions that can be added to the modifier without making it impossible to apply."""
    return {
        choice: each
        for choice, each in CONDITIONS.items()
        if not _has(modifier.when, choice)
        if _could_apply(replace(modifier, when=toggled(modifier.when, choice)))
    }


def _field_and_value(choice: str) -> tuple[str, Any]:
    field = choice.partition(":")[0]
    return field, getattr(CONDITIONS[choice], field)


def _has(when: When, choice: str) -> bool:
    field, value = _field_and_value(choice)
    if field == "morale":
        return value[0] in when.morale
    return when.hp_up_to is not None if field == "hp_up_to" else getattr(when, field) is value


def _could_apply(modifier: Modifier) -> bool:
    try:
        check_modifier(modifier)
    except Problem:
        return False
    return True
