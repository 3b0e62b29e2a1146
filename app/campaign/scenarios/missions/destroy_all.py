"""The "destroy all" objectives of a new scenario, which follow its sides as they change."""

from dataclasses import replace

from app.campaign.scenarios.missions.wording import text_fields
from app.formats.documents import Document
from app.formats.mission import MOST_OBJECTIVES, Objective
from app.formats.scenario import USUAL_SIDES, Scenario
from app.locales.language import Message

GONE = ["disabled", "destroyed", "retreated", "surrendered"]


def sides_of(scenario: Scenario) -> list[str]:
    """The players' side comes first. Blue and red make up the number until there are two."""
    present = dict.fromkeys([scenario.players_side, *(piece.side for piece in scenario.pieces)])
    return list(present) if len(present) > 1 else list(present | USUAL_SIDES)[:2]


def with_destroy_all(scenario: Scenario) -> Scenario:
    """Gives one to each side that lacks it. They go last, so that any other is tried first."""
    usual = _for_each_side(scenario)
    had = {each.winner for each in scenario.mission.objectives if _is_among(each, usual)}
    missing = (objective for side, objective in usual.items() if side not in had)
    return _with_objectives(scenario, [*scenario.mission.objectives, *missing])


def first_destroy_all(scenario: Scenario) -> int:
    """The index before which a new objective belongs."""
    usual, objectives = _for_each_side(scenario), scenario.mission.objectives
    found = (index for index, each in enumerate(objectives) if _is_among(each, usual))
    return next(found, len(objectives))


def following_sides(before: Scenario, after: Scenario) -> Scenario:
    """Updates those whose condition the GM has not changed. A new side gets one if all had one."""
    old, new = _for_each_side(before), _for_each_side(after)
    if old == new:
        return after
    objectives, had = [], set()
    for each in after.mission.objectives:
        if not _is_among(each, old):
            objectives.append(each)
            continue
        had.add(each.winner)
        if each.winner in new:
            fields = ["when", "text", "texts"] if each.text == old[each.winner].text else ["when"]
            update = {field: getattr(new[each.winner], field) for field in fields}
            objectives.append(each.model_copy(update=update))
    after = _with_objectives(after, objectives)
    return with_destroy_all(after) if had == old.keys() else after


def without_idle_destroy_all(scenario: Scenario) -> Scenario:
    """With fewer than two sides there is nobody to destroy, and the GM ends the battle."""
    if len({piece.side for piece in scenario.pieces}) > 1:
        return scenario
    usual, objectives = _for_each_side(scenario), scenario.mission.objectives
    return _with_objectives(scenario, [each for each in objectives if not _is_among(each, usual)])


def _for_each_side(scenario: Scenario) -> dict[str | None, Objective]:
    sides = sides_of(scenario)
    starting = {piece.side for piece in scenario.pieces if not piece.hidden}
    return {side: _destroy_all(side, sides, starting) for side in sides[:MOST_OBJECTIVES]}


def _destroy_all(winner: str, sides: list[str], starting: set[str]) -> Objective:
    enemies = [side for side in sides if side != winner]
    # A third side that may never arrive only has to be absent, or nobody could win without it.
    awaited = starting.intersection(enemies) or enemies
    parts = [{"side": s, "status": GONE} if s in awaited else _absent(s) for s in enemies]
    if winner == sides[0]:
        text = Message("Destroy all enemies")
    elif len(enemies) == 1:
        text = Message("All of %(side)s are lost", side=USUAL_SIDES.get(enemies[0], enemies[0]))
    else:
        text = Message("Only %(side)s is left", side=USUAL_SIDES.get(winner, winner))
    when = parts[0] if len(parts) == 1 else {"all": parts}
    return Objective.model_validate({"winner": winner, "when": when, **text_fields(text)})


def _absent(side: str) -> Document:
    return {"not": {"side": side, "status": ["active", "docked"], "at_least": 1}}


def _is_among(objective: Objective, usual: dict[str | None, Objective]) -> bool:
    return objective.winner in usual and objective.when == usual[objective.winner].when


def _with_objectives(scenario: Scenario, objectives: list[Objective]) -> Scenario:
    mission = replace(scenario.mission, objectives=tuple(objectives[:MOST_OBJECTIVES]))
    return replace(scenario, mission=mission)
