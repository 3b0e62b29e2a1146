"""The queued turns that a member may see, in words and on the board."""

from dataclasses import dataclass

from app.locales.language import Language, Message
from app.rules.commands import (
    AreaAttack,
    Attack,
    Cancel,
    Delay,
    Dock,
    End,
    Fire,
    Launch,
    Move,
    TurnCommand,
    Use,
)
from app.rules.feats import Feat
from app.rules.labels import label
from app.rules.special_actions import special_actions
from app.rules.units import Unit
from app.rules.weapons import AreaWeapon, Weapon
from app.table.visibility.state import VisibleState
from app.views.console.marks import Marks, tiles_under
from app.views.names import cell_name, listed
from app.views.units import UnitView, UnitViews


@dataclass(frozen=True, slots=True)
class QueuedView:
    unit: UnitView
    steps: list[Message]
    pursues: bool


def queued_views(state: VisibleState, units: UnitViews) -> tuple[QueuedView, ...]:
    battle, language = state.battle, state.viewer.language
    return tuple(
        QueuedView(
            units[key],
            [_in_words(each, battle.units[key], units, language) for each in turn.commands],
            turn.pursue and isinstance(turn.commands[-1], Attack),
        )
        for key, turn in state.table.queued.items()
        if key in battle.units and battle.units[key].in_action
    )


def queued_marks(state: VisibleState) -> Marks:
    """Where the member's own units are to go, and whom they are to attack."""
    table, units = state.table, state.battle.units
    own = (key for key in table.queued if key in units and table.belongs_to(state.viewer, key))
    commands = [each for key in own if units[key].in_action for each in table.queued[key].commands]
    if not commands:
        return Marks()
    moves = (each for each in commands if isinstance(each, Move | Launch))
    named = (key for each in commands if isinstance(each, Attack) for key in each.targets)
    targets = [key for key in dict.fromkeys(named) if key in units and units[key].at]
    tiles = [cell for move in moves for cell in tiles_under(units[move.unit], [move.to])]
    return Marks(tiles=tiles, targetable=targets, targets=targets)


def _in_words(command: TurnCommand, unit: Unit, units: UnitViews, language: Language) -> Message:
    def labelled(name: str) -> str:
        """Falls back to the bare name, since a refit may have removed that weapon or action."""
        sheets: list[Weapon | AreaWeapon | Feat] = [*unit.machine.weapons, *special_actions(unit)]
        named = (each for each in sheets if each.name == name)
        return next((label(each.name, each.labels, language) for each in named), name)

    match command:
        case Use():
            return Message("Use %(actions)s", actions=labelled(command.action))
        case Move():
            return Message("Move to %(cell)s", cell=cell_name(command.to))
        case Launch():
            return Message("Launch to %(cell)s", cell=cell_name(command.to))
        case Attack():
            targets = listed((units[key].name for key in command.targets), language)
            words = Message("Attack %(target)s with %(weapon)s")
            return words.fill(target=targets, weapon=labelled(command.weapon))
        case AreaAttack():
            return Message("Fire %(weapon)s", weapon=labelled(command.weapon))
        case Dock():
            return Message("Dock with %(ship)s", ship=units[command.ship].name)
        case Delay():
            return Message("Delay until after %(unit)s", unit=units[command.after].name)
        case End():
            return Message("End turn")
        case Fire():
            return Message("Fire the joint attack")
        case Cancel():
            return Message("Call it off")
