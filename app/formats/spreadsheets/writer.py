"""Writes machines as CSV or XLSX, with each machine's own columns on its first row."""

from collections.abc import Iterable, Iterator, Sequence

from app.formats.notation import words
from app.formats.notation.phrases import in_language, kind_of, lists_of, non_default_figures
from app.formats.notation.words import written
from app.formats.spreadsheets.delimited import csv_text
from app.formats.writing import unused_name
from app.locales.language import Language, Message
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.weapons import AreaWeapon, Shape, Weapon

Cells = dict[str, str | int]

_COMMA = (", ", "、")


def write_csv(machines: Iterable[Machine], language: Language, feats: Sequence[Feat] = ()) -> str:
    return csv_text(_rows(machines, language, feats))


def write_xlsx(
    machines: Iterable[Machine], language: Language, feats: Sequence[Feat] = ()
) -> bytes:
    # Imported here, so that nothing else waits for openpyxl.
    from app.formats.spreadsheets.workbooks import workbook_bytes

    return workbook_bytes(Message("Hangar").say(language), _rows(machines, language, feats))


def _rows(
    machines: Iterable[Machine], language: Language, feats: Sequence[Feat]
) -> Iterator[list[str | int]]:
    yield [written(spellings, language) for spellings in words.COLUMNS.values()]
    names: set[str] = set()
    for sheet in machines:
        machine = in_language(sheet, language, feats)
        # Rows with one name would be read back as one machine.
        name = unused_name(machine.name, names, "{name} ({number})")
        names.add(name)
        rows = [_weapon_cells(weapon, language) for weapon in machine.weapons] or [{}]
        rows[0] |= {"name": name, **_own_cells(machine, language)}
        yield from ([row.get(column, "") for column in words.COLUMNS] for row in rows)


def _own_cells(machine: Machine, language: Language) -> Cells:
    comma = written(_COMMA, language)
    lists = {field: comma.join(items) for field, items in lists_of(machine, language).items()}
    return {**{figure: getattr(machine, figure) for figure in words.FIGURES}, **lists}


def _weapon_cells(weapon: Weapon | AreaWeapon, language: Language) -> Cells:
    cells: Cells = {"weapon": weapon.name, "kind": kind_of(weapon, language), "cost": weapon.en}
    cells |= non_default_figures(weapon)
    reach = "1" if weapon.range == (1, 1) else "{}~{}".format(*weapon.range)
    if isinstance(weapon, AreaWeapon):
        aimed = weapon.shape is Shape.BLAST
        return cells | {"range": reach if aimed else "", "damage": weapon.damage}
    dice = str(weapon.dice).upper() if language is Language.ZH else str(weapon.dice)
    return {**cells, "range": reach, "damage": dice}
