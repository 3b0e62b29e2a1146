"""The checks in a battle, as one member sees them."""

from app.table.checks.calling import calls_in
from app.table.masks import veiled_for
from app.table.moment import Moment
from app.table.viewer import Viewer
from app.views.checks.calls import CallView, Party, call_view
from app.views.units import Cast


def battle_calls(moment: Moment, viewer: Viewer, cast: Cast | None = None) -> list[CallView]:
    """Without a cast, each unit is named by its id."""
    battle, table = moment.battle, moment.table
    masked = veiled_for(moment, viewer)

    def party(unit: str) -> Party:
        return Party(
            name=cast[unit].name if cast else unit,
            sheet=None if unit in masked else battle.units[unit].pilot,
            obeys=table.obeys(viewer, unit),
        )

    return [
        call_view(str(key), call, {unit: party(unit) for unit in call.parties}, viewer)
        for key, call in calls_in(battle, table).items()
    ]


def calls_document(moment: Moment, viewer: Viewer) -> list[dict[str, object]]:
    """The open ones, as the JSON API gives them."""
    return [
        {
            "call": int(call.id),
            "contest": call.contest,
            "dc": call.dc,
            "secret": call.secret,
            "reason": call.reason,
            "units": [asked.who for asked in call.asked],
            "attributes": [asked.attribute for asked in call.asked],
            "awaited": [asked.who for asked in call.asked if asked.awaited],
        }
        for call in battle_calls(moment, viewer)
        if call.open
    ]
