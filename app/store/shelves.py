"""Every kind of value that a campaign keeps."""

from app.campaign.calls import CampaignCall
from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots import CampaignPilot
from app.campaign.results import Result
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
