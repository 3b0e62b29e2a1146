"""The units of a view of the JSON API, and their sheets, as text."""

from collections.abc import Mapping

from pydantic_core import to_json

from app.formats.documents import Document
from app.rules.units import Unit
from app.table.masks import VeiledUnit
from app.table.moment import Moment
from app.views.api_parts.feats import feats_view
from app.views.api_parts.sheets import Listed, listed_sheets
from app.views.memo import Memo
from app.views.state import unit_state


class UnitsWriter:
    """It writes again only the units that differ from those that it was last given."""

    def __init__(self) -> None:
        self._memo = Memo()
        self._sheets: tuple[object, str, Listed, Listed] | None = None

    def write(self, moment: Moment, units: Mapping[str, Unit]) -> tuple[str, str]:
        """The fields of `units`, and then the fields from `map` to `pilots`."""
        table, hidden = moment.table, moment.battle.hidden
        sheets, machines, pilots = self._sheets_of(moment, units)
        texts = [
            self._memo.get(
                key,
                _unit,
                unit,
                key in hidden,
                machines.places[key],
                pilots.places[key],
                table.owners.get(key),
                key in table.masked,
                table.waves.get(key),
            )
            for key, unit in units.items()
        ]
        return ",".join(texts), sheets

    def _sheets_of(self, moment: Moment, units: Mapping[str, Unit]) -> tuple[str, Listed, Listed]:
        board, last = moment.battle.board, self._sheets
        basis = board, [(u.id, u.side, u.machine, u.pilot, type(u)) for u in units.values()]
        if last is None or last[0] != basis:
            machines, pilots = listed_sheets(units.values())
            document = {
                "map": board.rows,
                "sides": list(dict.fromkeys(unit.side for unit in units.values())),
                "machines": machines.documents,
                "pilots": pilots.documents,
            }
            last = self._sheets = basis, written(document), machines, pilots
        return last[1:]


def written(document: Document) -> str:
    """Its fields without the braces, to be joined with others."""
    return to_json(document).decode()[1:-1]


def _unit(
    unit: Unit,
    hidden: bool,
    machine: int,
    pilot: int,
    owner: str | None,
    masked: bool,
    wave: str | None,
) -> str:
    document = {
        **unit_state(unit, hidden),
        **_veil(unit),
        "side": unit.side,
        "machine": machine,
        "pilot": pilot,
        "owner": owner,
        "aboard": unit.aboard,
        "finished": unit.turn.finished,
        **feats_view(unit),
        "masked": masked,
        "wave": wave if hidden else None,
    }
    return written({unit.id: document})


def _veil(unit: Unit) -> Document:
    if not isinstance(unit, VeiledUnit):
        return {}
    return {"hp": None, "en": None, "mp": None, "repair": unit.repair}
