"""Reads a battle's stored steps for its page: the log, and what an undo would take back."""

from collections.abc import Iterable

from app.store import battles
from app.table.state import LoggedStep
from app.table.undo import PastCommand
from app.table.viewer import Viewer
from app.table.visibility.log import VisibleStep, units_named, visible_steps
from app.table.visibility.state import visible
from app.views.gm import UndoPreview, undo_preview
from app.views.scene import Scene
from app.views.units import UnitViews, unit_views
from app.web.access.identity import BattleAccess
from app.web.site import Site

LOG_PAGE = 60  # steps


def logged(place: BattleAccess, after: int, until: int) -> list[VisibleStep]:
    steps = place.live.logged(after, until)
    return visible_steps(steps, place.live.state, place.viewer)


def log_page(site: Site, place: BattleAccess, until: int) -> dict[str, object]:
    after = max(0, until - LOG_PAGE)
    steps, scene = logged(place, after, until), site.scene(place.live, place.viewer)
    units = with_removed_units(site, place.live.id, place.viewer, scene.units, steps)
    return {"steps": steps, "earlier": after, "logged_units": units}


def undo_previews(site: Site, place: BattleAccess, scene: Scene) -> dict[str, UndoPreview | None]:
    """What Undo and Redo would act on, and the players' last action if that lies further back."""
    live, viewer = place.live, place.viewer
    if not viewer.is_gm or (scene.ending and site.database.read(battles.is_concluded, live.id)):
        return {"undoing": None, "redoing": None, "players_last": None}

    def described(action: PastCommand | None) -> UndoPreview | None:
        if action is None:
            return None
        steps = live.logged(action.step - 1, action.step)
        units = with_removed_units(site, live.id, viewer, scene.units, steps)
        return undo_preview(action, steps[0], units)

    last = live.last_action()
    theirs = live.last_sent_by(each.id for each in scene.people.values() if each.is_player)
    return {
        "undoing": described(last),
        "redoing": described(live.action_to_redo()),
        "players_last": described(theirs) if theirs != last else None,
    }


def with_removed_units(
    site: Site,
    battle: str,
    viewer: Viewer,
    units: UnitViews,
    steps: Iterable[LoggedStep | VisibleStep],
) -> UnitViews:
    """Adds the since-removed units that these steps name, as they were then."""
    if not viewer.is_gm:  # Nobody else has a log line about a removed unit.
        return units
    for step in steps:
        named = set(units_named(step.events))
        for number in (step.number, step.number - 1):
            if named <= units.keys():
                break
            then = site.database.read(battles.state_at, battle, number)
            units = UnitViews(
                unit_views(visible(then, viewer), site.people(viewer.campaign)) | units
            )
    return units
