"""Whether an imported battle can be shown, played on, and undone to any of its steps."""

from collections.abc import Collection

from pydantic import TypeAdapter
from sqlmodel import Session, col, select

from app.formats.documents import Entry
from app.formats.problems import Problem
from app.locales.language import Message
from app.store import snapshots
from app.store.archives.faults import found_in, require_among
from app.store.rows import SetupRow, StepRow
from app.table.events import Assigned
from app.table.moment import Moment
from app.table.steps import FIRST_STEP

_INCOMPLETE = Message("this is incomplete")


class _StoredCommand(Entry):
    """As much of one as is ever read again."""

    do: str
    to: object = None


_COMMAND = TypeAdapter(_StoredCommand)


def check_battle(session: Session, battle: str, seats: Collection[str]) -> None:
    steps = select(StepRow).where(StepRow.battle_id == battle).order_by(col(StepRow.number))
    unused = set(session.exec(select(SetupRow.since).where(SetupRow.battle_id == battle)))
    setup, number = None, 0
    for number, step in enumerate(session.exec(steps.execution_options(yield_per=1)), FIRST_STEP):
        with found_in("battle", battle, "step", number):
            if number in unused:
                unused.remove(number)
                setup = session.get_one(SetupRow, (battle, number))
            if setup is None or step.number != number:
                raise Problem(_INCOMPLETE)
            check_command(step)
            check_references(step, moment_of(setup, step), seats)
    if number == 0 or unused:
        raise Problem(_INCOMPLETE, ["battle", battle])


def check_command(step: StepRow) -> None:
    if step.number == FIRST_STEP and step.command is None:
        return
    command = _COMMAND.validate_json(step.command or "null")
    undoable = range(FIRST_STEP + 1, step.number)
    if command.do == "undo" and not (isinstance(command.to, int) and command.to in undoable):
        raise Problem(_INCOMPLETE)


def check_references(step: StepRow, moment: Moment, seats: Collection[str]) -> None:
    events = snapshots.unpack_events(step.version, step.events)
    named = (event.owner for event in events if isinstance(event, Assigned))
    require_among(seats, *named, *moment.table.owners.values())
    units = {*moment.battle.units, *moment.battle.hidden}
    require_among(units, *moment.battle.order, *(prompt.unit for prompt in moment.prompts))


def moment_of(setup: SetupRow, step: StepRow) -> Moment:
    try:
        moment = snapshots.unpack_moment((setup.version, setup.data), (step.version, step.snapshot))
    except (KeyError, TypeError, AttributeError):  # Its two halves do not fit together.
        raise Problem(_INCOMPLETE) from None
    if moment.step != step.number:
        raise Problem(_INCOMPLETE)
    return moment
