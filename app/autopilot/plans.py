"""What the autopilot decides on: commands for one unit, to be played in order."""

from app.rules.commands import UnitCommand

Plan = tuple[UnitCommand, ...]
