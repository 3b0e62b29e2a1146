"""The log, as far as one member may see it."""

from collections.abc import Iterable
from dataclasses import replace

from app.rules.battle import Battle
from app.table.events import AnyEvent, Assigned
from app.table.moment import LoggedStep
from app.table.viewer import Viewer


def log_for(steps: Iterable[LoggedStep], battle: Battle, viewer: Viewer) -> list[LoggedStep]:
    def seen(event: AnyEvent) -> bool:
        return viewer.is_gm or not (isinstance(event, Assigned) and event.unit in battle.hidden)

    return [replace(step, events=tuple(filter(seen, step.events))) for step in steps]
