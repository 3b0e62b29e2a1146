"""A mission in the API's view."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from app.formats.conditions import Condition
from app.formats.documents import Document
from app.formats.mission import Zone
from app.table.visibility.objectives import Count
from app.table.visibility.state import VisibleState


class ObjectiveEntry(TypedDict):
    winner: str | None
    text: str
    texts: dict[str, str]
    met: bool
    progress: Count | None
    # Only for the GM.
    when: NotRequired[Document]
    secret: NotRequired[bool]
    off: NotRequired[bool]


class MissionView(TypedDict):
    objectives: list[ObjectiveEntry]
    zones: Mapping[str, Zone]
    triggers: NotRequired[list[Document]]  # only for the GM


def mission_view(state: VisibleState) -> MissionView:
    objectives = [
        ObjectiveEntry(
            winner=each.winner,
            text=each.text,
            texts=dict(each.texts),
            met=each.met,
            progress=each.progress,
        )
        for each in state.objectives
    ]
    view = MissionView(objectives=objectives, zones=state.zones)
    if state.viewer.is_gm:
        for entry, whole in zip(objectives, state.mission.objectives, strict=True):
            entry.update({"when": _written(whole.when), "secret": whole.secret, "off": whole.off})
        view["triggers"] = [
            {
                "name": each.name,
                "every": each.every,
                "when": _written(each.when),
                "then": each.then,
                "off": each.off,
                "fired": each.name in state.progress.fired,
            }
            for each in state.mission.triggers
        ]
    return view


def _written(condition: Condition) -> Document:
    return condition.model_dump(exclude_defaults=True)
