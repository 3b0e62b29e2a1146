"""Reads and applies the editor's edits to the mission. A control's name is its edit's address."""

from dataclasses import replace

from app.campaign.scenarios.edits import changed
from app.campaign.scenarios.missions.clauses import NOT_UNDERSTOOD, Choices
from app.campaign.scenarios.missions.edits import edited
from app.campaign.scenarios.missions.recipes import with_recipe
from app.campaign.scenarios.missions.references import dropping, mentions_of, renamed_in_scenario
from app.formats.mission import sheet_keys
from app.formats.problems import Problem
from app.formats.scenario import Scenario
from app.web.incoming.forms import TypedForm
from app.web.scenarios.mission_view import Focus, zone_at


def add_recipe(
    form: TypedForm, scenario: Scenario, choices: Choices, focus: Focus
) -> tuple[Scenario, Focus]:
    after, opened = with_recipe(scenario, form["recipe"], focus.selected, choices.language)
    return after, Focus(opened=opened)


def change(
    form: TypedForm, scenario: Scenario, choices: Choices, focus: Focus
) -> tuple[Scenario, Focus]:
    address = next((field for field in form.fields() if "." in field), None)
    if address is None:
        raise Problem(NOT_UNDERSTOOD)
    try:
        mission, opened = edited(scenario.mission, address, form.all(address), choices)
    except Problem as problem:
        form.refuse(address, problem.cause)  # Its place is in JSON, which the GM never sees.
        return scenario, focus
    after = _with_named_sheets(replace(scenario, mission=mission), choices)
    # A unit that a trigger is to bring in must start hidden.
    arriving = mission.brought_in - scenario.mission.brought_in
    after = changed(after, [replace(p, hidden=True) for p in after.pieces if p.id in arriving])
    if zone := zone_at(scenario.mission, address.removesuffix(".remove")):
        left_behind = mentions_of(scenario, "zone", [zone])
        return renamed_in_scenario(after, "zone", dropping([zone])), Focus(left_behind=left_behind)
    return after, focus if opened is None else Focus(opened=opened)


def _with_named_sheets(scenario: Scenario, choices: Choices) -> Scenario:
    effects, offered = scenario.mission.effects, choices.sheets
    machines = offered.machines.keys() & sheet_keys(effects, "machine")
    pilots = offered.pilots.keys() & sheet_keys(effects, "pilot")
    return replace(
        scenario,
        machines={**scenario.machines, **{key: offered.machines[key] for key in machines}},
        pilots={**scenario.pilots, **{key: offered.pilots[key] for key in pilots}},
    )
