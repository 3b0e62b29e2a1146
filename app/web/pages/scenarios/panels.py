"""What the editor's board and panels are drawn from."""

from collections.abc import Collection, Sequence

from app.campaign.kept import Kept
from app.campaign.scenarios.draft import Draft, Piece
from app.campaign.scenarios.forces import Forces, up_to_date
from app.campaign.scenarios.history import DraftHistory
from app.campaign.scenarios.line_up import seats_wanted
from app.rules.board import Terrain
from app.rules.labels import label
from app.table.viewer import Viewer
from app.web.incoming.forms import TypedForm
from app.web.pages.scenarios.drafts import view_of
from app.web.pages.scenarios.map_edits import BACKDROP_FIELDS
from app.web.pages.scenarios.sheets import (
    machine_groups,
    pilot_groups,
    seats_machine,
    usual_machine,
)
from app.web.site import Site

_UNIT_FIELDS = (
    *("side", "owner", "machine", "pilot", "mode", "aboard"),
    *("hp", "en", "mp", "hidden", "wave", "masked", "seat"),
)


def panels(
    site: Site, gm: Viewer, kept: Kept[DraftHistory], forces: Forces, selected: Collection[str]
) -> dict[str, object]:
    draft = up_to_date(kept.value.draft, forces)
    pieces = [piece for piece in draft.pieces if piece.id in selected]
    shared = _shared(pieces)
    places = [place for place, key in enumerate(draft.set_order, 1) if key in selected]
    return {
        "viewer": gm,
        "people": site.people(gm.campaign),
        "scenario": view_of(site, gm, kept.id, draft, forces),
        "revision": kept.revision,
        "can_undo": bool(kept.value.back),
        "can_redo": bool(kept.value.forward),
        "selected": [piece.id for piece in pieces],
        "form": TypedForm.showing(_of_the_whole(draft, gm) | shared | {"place": places[:1]}),
        "order": draft.set_order,
        "mixed": [field for field in _UNIT_FIELDS if field not in shared],
        "sides": list(dict.fromkeys(["blue", "red", *(piece.side for piece in draft.pieces)])),
        "machines": machine_groups(draft, forces),
        "usual_machine": usual_machine(draft, forces),
        "seats_machine": seats_machine(draft),
        "seats_side": draft.seats[-1].side if draft.seats else "blue",
        "seats_wanted": seats_wanted(draft, forces),
        "pilots": pilot_groups(draft, forces),
    }


def _shared(pieces: Sequence[Piece]) -> dict[str, object]:
    values = {field: {getattr(piece, field) for piece in pieces} for field in _UNIT_FIELDS}
    return {field: found.pop() for field, found in values.items() if len(found) == 1}


def _of_the_whole(draft: Draft, gm: Viewer) -> dict[str, object]:
    staging, signs = draft.staging, "".join(draft.board.rows)
    placing = BACKDROP_FIELDS if staging.backdrop else {}
    return {
        "title": label(draft.title, draft.labels, gm.language),
        "briefing": staging.briefing_in(gm.language),
        "width": draft.board.width,
        "height": draft.board.height,
        "terrain": max(Terrain, key=signs.count),
        "count": 1,
        "new_side": "red",
        **{field: f"{getattr(staging.backdrop, key):g}" for key, field in placing.items()},
    }
