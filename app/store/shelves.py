"""Every kind of value that a campaign keeps."""

from typing import Any

from app.campaign.calls import CampaignCall
from app.campaign.hangar.machine import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.result import Result
from app.campaign.scenarios.history import DraftHistory
from app.rules.feats import Feat
from app.store import rows
from app.store.shelf import Shelf

FEATS = Shelf(rows.FeatRow, Feat)
PILOTS = Shelf(rows.PilotRow, CampaignPilot, holder="owner")
HANGAR = Shelf(rows.MachineRow, HangarMachine)
CALLS = Shelf(rows.CallRow, CampaignCall)
JOURNAL = Shelf(rows.NoteRow, Note, holder="author")
RESULTS = Shelf(rows.ResultRow, Result)
SCENARIOS = Shelf(rows.ScenarioRow, DraftHistory)

EVERY_SHELF: tuple[Shelf[Any], ...] = (FEATS, PILOTS, HANGAR, CALLS, JOURNAL, RESULTS, SCENARIOS)


def unreadable_in(campaign: str) -> int:
    """How many of its values have turned out to be unreadable since the server started."""
    return sum(len(shelf.unreadable.get(campaign, ())) for shelf in EVERY_SHELF)
