"""Applies several picks in one request, so that a quick tap need not wait for the one before."""

from collections.abc import Sequence
from dataclasses import replace

from app.locales.language import Message
from app.table.visibility.state import VisibleState
from app.views.console.console import Console, console_of
from app.views.console.plan import Plan, read_plan, write_plan
from app.views.names import cell_name
from app.views.units import UnitViews

MOST_PICKS = 4  # Each may need odds. static/js/battle/console.js has the same figure.


def console_after(
    state: VisibleState, units: UnitViews, plan: Plan, later_picks: Sequence[str]
) -> Console:
    """The console that the plan and then each pick would give, had they been sent one by one.

    The consoles in between are never seen, so the last one says why an earlier tap was refused.
    """
    console, unseen = console_of(state, units, plan), None
    for pick in later_picks:
        # A target out of reach has a reason too, but it is kept, and a later move may reach it.
        if plan.tap and console.hint and console.plan.targets == plan.targets:
            unseen = Message("%(place)s: %(cause)s", place=cell_name(plan.tap), cause=console.hint)
        plan = read_plan(write_plan(console.plan), pick)
        console = console_of(state, units, plan)
    return replace(console, hint=console.hint or unseen)
