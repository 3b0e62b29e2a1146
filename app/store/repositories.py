"""A repository for each type of value that a campaign stores."""

from typing import Any

from app.campaign.calls import CampaignCall
from app.campaign.hangar import HangarMachine
from app.campaign.intermission.ledger import LedgerEntry
from app.campaign.intermission.settings import Intermission
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.results.result import Result
from app.campaign.scenarios.history import DraftHistory
from app.campaign.story.story import Story
from app.formats.house_rules import Switches
from app.rules.board import CustomTerrain
from app.rules.feats import Feat
from app.store import rows
from app.store.repository import Repository

FEATS = Repository(rows.FeatRow, Feat, remembered=256)
PILOTS = Repository(rows.PilotRow, CampaignPilot, owner_field="owner")
HANGAR = Repository(rows.MachineRow, HangarMachine)
INTERMISSION = Repository(rows.IntermissionRow, Intermission)  # A campaign has one at most.
LEDGER = Repository(rows.LedgerRow, LedgerEntry, owner_field="member")
CALLS = Repository(rows.CallRow, CampaignCall)
JOURNAL = Repository(rows.NoteRow, Note, owner_field="author")
RESULTS = Repository(rows.ResultRow, Result)
SCENARIOS = Repository(rows.ScenarioRow, DraftHistory)
STORY = Repository(rows.StoryRow, Story)  # A campaign has one at most.
HOUSE_RULES = Repository(rows.HouseRulesRow, Switches)  # A campaign has one at most.
TERRAINS = Repository(rows.TerrainRow, CustomTerrain)

REPOSITORIES: tuple[Repository[Any], ...] = (
    FEATS,
    PILOTS,
    HANGAR,
    INTERMISSION,
    LEDGER,
    CALLS,
    JOURNAL,
    RESULTS,
    SCENARIOS,
    STORY,
    HOUSE_RULES,
    TERRAINS,
)


def unreadable_in(campaign: str) -> int:
    """How many of its values have turned out to be unreadable since the server started."""
    return sum(len(repository.unreadable.get(campaign, ())) for repository in REPOSITORIES)
