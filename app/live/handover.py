"""The units of a member who can no longer play them go to the GM."""

from contextlib import suppress

from app.live.registry import BattleRegistry
from app.store import battles
from app.store.codes import new_id
from app.store.database import Database
from app.store.snapshots import Unreadable
from app.table.commands import Assign
from app.table.submissions import Submission
from app.table.viewer import Viewer


async def take_over_units(
    database: Database, registry: BattleRegistry, gm: Viewer, member: str
) -> None:
    rows = database.read(battles.of_campaign, gm.campaign)
    for row in (row for row in rows if not row.over):
        with suppress(Unreadable):  # Nobody plays a damaged battle.
            live = registry.open(row.id)
            theirs = [unit for unit, owner in live.state.table.owners.items() if owner == member]
            if theirs:
                await live.submit(gm, Submission([Assign(unit, None) for unit in theirs], new_id()))
