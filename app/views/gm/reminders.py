"""The rules' reminders, each with the way out that the GM is likeliest to want."""

from dataclasses import dataclass

from app.rules.board import Cell
from app.rules.placing import refuge
from app.rules.reminders import Reminder, Trouble, reminders
from app.rules.units import Mode
from app.table.moment import Moment


@dataclass(frozen=True, slots=True)
class ReminderView:
    unit: str
    trouble: Trouble
    refuge: tuple[Cell, Mode] | None


def open_reminders(moment: Moment) -> list[Reminder]:
    return [each for each in reminders(moment.battle) if each not in moment.table.dismissed]


def reminder_views(moment: Moment) -> list[ReminderView]:
    battle = moment.battle
    return [
        ReminderView(
            each.unit,
            each.trouble,
            None
            if each.trouble is Trouble.CONFUSED_AGAIN
            else refuge(battle, battle.units[each.unit]),
        )
        for each in open_reminders(moment)
    ]
