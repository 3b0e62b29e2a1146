"""Every kind of value that a campaign keeps."""

from app.campaign.hangar import HangarMachine
from app.campaign.pilots import CampaignPilot
from app.rules.feats import Feat
from app.store import rows
from app.store.shelf import Shelf

FEATS = Shelf(rows.FeatRow, Feat)
PILOTS = Shelf(rows.PilotRow, CampaignPilot)
HANGAR = Shelf(rows.MachineRow, HangarMachine)
