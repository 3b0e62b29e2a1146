"""What a pilot says in the battle scene."""

import json
from functools import cache
from pathlib import Path
from zlib import crc32

from app.locales.language import Language
from app.rules.labels import label
from app.rules.pilots import Line, Occasion, Pilot
from app.table.visibility.log import VisibleStep
from app.views.units import UnitView

_ATTACKS = (Occasion.COUNTER, Occasion.SUPER_STRIKE)


def line_for(unit: UnitView, occasion: Occasion, step: VisibleStep, language: Language) -> str:
    """The same line for every viewer and replay, except that a mask hides a pilot's own lines."""
    lines = _choices(unit.pilot, occasion)
    # By the step's time, since a replay keeps the steps' numbers secret.
    seed = f"{step.time:%M:%S} {unit.id} {occasion}"
    line = lines[crc32(seed.encode()) % len(lines)]
    return label(line.text, line.labels, language)


def _choices(pilot: Pilot, occasion: Occasion) -> list[Line]:
    own = [line for line in pilot.lines if line.when is occasion]
    if not own and occasion in _ATTACKS:
        own = [line for line in pilot.lines if line.when is Occasion.ATTACK]
    return own or default_lines(occasion, named=pilot.named)


@cache
def default_lines(occasion: Occasion, *, named: bool) -> list[Line]:
    """What a pilot says who has no line of their own."""
    sets = json.loads(Path(__file__).with_name("lines.json").read_bytes())
    pairs = sets["named" if named else "grunt"][occasion]
    return [Line(occasion, english, ((Language.ZH, chinese),)) for english, chinese in pairs]
