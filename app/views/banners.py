"""The banners for rounds, waves, objectives and endings. static/js/battle/banners.js shows them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from app.locales.language import Language, Message
from app.rules.events import Arrived, Finished, RoundBegan
from app.rules.labels import label
from app.rules.units import Departure
from app.table.missions.events import TriggersStopped
from app.table.overrides.events import Departed
from app.table.viewer import Viewer
from app.table.visibility.log import VisibleEvent, VisibleStep
from app.views.names import listed
from app.views.objectives import Objectives, ObjectiveView, own_side
from app.views.portraits import Portrait
from app.views.units import UnitView, UnitViews

MOST_PORTRAITS = 5
MOST_MACHINES_NAMED = 3


class Banner(TypedDict):
    banner: Literal["round", "objective", "wave", "warning", "victory", "defeat", "draw"]
    title: str
    subtitle: str
    livery: NotRequired[int]
    portraits: NotRequired[list[Portrait]]


def banners_of(
    step: VisibleStep, units: UnitViews, viewer: Viewer, objective: str = "", why_ended: str = ""
) -> dict[int, Banner]:
    """Each banner under the index of its event. Each side's arrivals share one, at the first."""
    banners: dict[int, Banner] = {}
    waves: dict[str, dict[int, UnitView]] = {}
    ends = any(isinstance(event, Finished) for event in step.events)
    for index, event in enumerate(step.events):
        match event:
            case RoundBegan() if not ends:
                title = Message("Round %(round)s", round=event.round).say(viewer.language)
                banners[index] = Banner(banner="round", title=title, subtitle=objective)
            case Arrived():
                unit = units[event.unit]
                waves.setdefault(unit.side.id, {})[index] = unit
            case Finished():
                banners[index] = ending_banner(event.winner, units, viewer, why_ended)
            case TriggersStopped():
                title = Message("Triggers stopped").say(viewer.language)
                subtitle = Message("The log says why.").say(viewer.language)
                banners[index] = Banner(banner="warning", title=title, subtitle=subtitle, livery=1)
    for wave in waves.values():
        banners[min(wave)] = _wave(list(wave.values()), own_side(units, viewer), viewer.language)
    return dict(sorted(banners.items()))


def ending_banner(winner: str | None, units: UnitViews, viewer: Viewer, why: str = "") -> Banner:
    """Someone who is on no side is told who won."""
    language, own = viewer.language, own_side(units, viewer)
    if winner is None:
        return Banner(banner="draw", title=Message("Draw").say(language), subtitle=why)
    side = own or winner
    team = [unit for unit in units.values() if unit.side.id == side and not unit.hidden]
    won = side == winner
    title = Message("Victory") if won else Message("Defeat")
    if team and not own:
        title = Message("%(side)s wins", side=team[0].side.name)
    leads = [unit for unit in team if unit.pilot.named] or team
    leads.sort(key=lambda unit: unit.owner is None)
    return Banner(
        banner="victory" if won else "defeat",
        title=title.say(language),
        subtitle=why,
        livery=team[0].side.livery if team else 0,
        portraits=[unit.portrait for unit in leads[:MOST_PORTRAITS]],
    )


def objective_banner(objective: ObjectiveView, language: Language) -> Banner:
    title = Message("Objective").say(language)
    return Banner(banner="objective", title=title, subtitle=objective.caption)


def progress_banners(
    was: Objectives,
    now: Objectives,
    events: Sequence[VisibleEvent],
    units: UnitViews,
    language: Language,
) -> list[Banner]:
    """Banners for a new objective, and for progress towards a victory or a defeat."""
    if any(event.kind in ("undone", "redone", "finished") for event in events):
        return []
    before = {(each.outcome, each.text): each.progress for each in was.active}
    banners = []
    if (goal := now.first("victory")) and (goal.outcome, goal.text) not in before:
        banners.append(objective_banner(goal, language))
    nearer: dict[str, ObjectiveView] = {}
    for each in now.active:
        old, new = before.get((each.outcome, each.text)), each.progress
        if old and new and new.counts == "units" and new.done > old.done:
            nearer.setdefault(each.outcome, each)
    if goal := nearer.get("victory"):
        banners.append(objective_banner(goal, language))
        gone = [each for each in events if isinstance(each, Departed)]
        if len(gone) == 1 and gone[0].how is Departure.RETREATED:
            name = units[gone[0].unit].name
            banners[-1]["title"] = Message("%(unit)s gets away", unit=name).say(language)
    if threat := nearer.get("defeat"):
        title = Message("Danger").say(language)
        banners.append(Banner(banner="warning", title=title, subtitle=threat.caption, livery=1))
    return banners


def _wave(arrivals: list[UnitView], own: str | None, language: Language) -> Banner:
    side = arrivals[0].side
    hostile = own not in (None, side.id)
    title = Message("Enemy reinforcements") if hostile else Message("Reinforcements")
    counts = Counter(label(unit.machine.name, unit.machine.labels, language) for unit in arrivals)
    names = [name if count == 1 else f"{name} ×{count}" for name, count in counts.most_common()]
    more = "…" if len(names) > MOST_MACHINES_NAMED else ""
    return Banner(
        banner="warning" if hostile else "wave",
        title=title.say(language),
        subtitle=listed(names[:MOST_MACHINES_NAMED], language) + more,
        livery=side.livery,
    )
