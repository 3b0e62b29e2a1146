"""The edit that sets a scenario's own house rules."""

from dataclasses import replace
from typing import cast

from app.formats.house_rules import Switches
from app.formats.scenario import Scenario
from app.web.incoming.forms import TypedForm
from app.web.incoming.switch_form import read_switches


def set_rules(form: TypedForm, scenario: Scenario) -> Scenario:
    """Changes only the switches that were sent. One that is sent blank follows the campaign."""
    switches = read_switches(form)
    if switches is None:
        return scenario
    kept = {key: value for key, value in scenario.rules.items() if key not in form}
    return replace(scenario, rules=cast(Switches, kept) | switches)
