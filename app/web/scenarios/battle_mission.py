"""Edits the mission of a battle under way, with the editor's sentence forms.

A half-made trigger could fire, so the battle sees nothing until the GM applies the whole draft.
Until then the page holds the draft, as an `edit_mission` command, and sends it with each edit.
"""

from dataclasses import replace
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter

from app.campaign.scenarios.assets import CampaignAssets, with_origin
from app.campaign.scenarios.missions.clauses import Choices
from app.campaign.scenarios.missions.findings import faults_from, holding_now
from app.campaign.scenarios.missions.references import with_effects
from app.formats.documents import Document, parse_text, validate
from app.formats.mission import Mission, named_sheets, sheet_keys
from app.formats.mission_checks import mission_problems
from app.formats.problems import Problem
from app.formats.scenario import Scenario
from app.locales.language import Message
from app.store.codes import new_id
from app.store.repository import EditConflict
from app.store.scenarios import assets_of
from app.table.missions.commands import EditMission
from app.table.submissions import Submission
from app.views.scene import Scene
from app.web.access.identity import BattleAccess, GmBattle
from app.web.incoming.forms import TypedForm, revision_of, typed_form
from app.web.scenarios import mission_edits
from app.web.scenarios.mission_view import Focus, choices_in, mission_view
from app.web.scenarios.views import ScenarioView
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite

router = APIRouter(prefix="/b/{battle_id}/mission")


@cache  # It is large, so an idle server does not build it.
def _draft() -> TypeAdapter[EditMission]:
    return TypeAdapter(EditMission)


class _Draft:
    """The mission as the GM has edited it, in a scenario that has the battle's map and no units."""

    def __init__(self, site: Site, place: BattleAccess, written: str | None = None) -> None:
        self.place, self.state = place, place.live.state
        self.scene: Scene = site.scene(place.live, place.viewer)
        self.assets: CampaignAssets = site.database.read(assets_of, place.viewer.campaign)
        mission = self.state.mission
        if written is not None:
            given = validate(_draft(), parse_text(written))
            mission = Mission(given.zones or {}, given.objectives or (), given.triggers or ())
        sheets = self.state.mission.sheets
        self.scenario = Scenario(
            self.state.battle.board,
            machines=sheets.machines,
            pilots=sheets.pilots,
            feats=sheets.feats,
            mission=mission,
        )
        self.choices = self._choices()

    def _choices(self) -> Choices:
        usual = choices_in(self.scenario, self.assets, self.place.viewer.language)
        sides = list(dict.fromkeys(unit.side for unit in self.state.battle.everyone.values()))
        sides.sort(key=lambda side: side != "blue")
        return replace(
            usual,
            sides=sides if len(sides) > 1 else list(dict.fromkeys([*sides, *usual.sides])),
            first_round=self.state.battle.round,
            fired=list(self.state.progress.fired),
        )

    @property
    def written(self) -> str:
        return _draft().dump_json(_command(self.scenario.mission), exclude_defaults=True).decode()

    def command(self) -> EditMission:
        return _command(with_effects(self.scenario.mission, self._with_new_sheets))

    def _with_new_sheets(self, effect: Document) -> Document:
        """A battle has only the sheets that it began with, so any other goes into the effect."""
        had = self.state.mission.sheets
        machines, pilots = (set(sheet_keys([effect], kind)) for kind in ("machine", "pilot"))
        if machines <= had.machines.keys() and pilots <= had.pilots.keys():
            return effect
        return with_origin(effect, self.assets) | named_sheets(effect, self.choices.sheets)

    def context(self, focus: Focus) -> dict[str, object]:
        battle = self.state.battle
        mission = replace(self.scenario.mission, sheets=self.choices.sheets)
        faults = faults_from(mission, mission_problems(mission, battle))
        view = ScenarioView(
            id=self.place.live.id,
            title=self.place.title,
            briefing="",
            board=battle.board,
            backdrop=self.scene.staging.backdrop,
            units=self.scene.units,
            seats=(),
            masked=(),
            waves={},
            faults=faults,
            warnings=[] if faults else holding_now(mission, battle, self.state.progress),
        )
        return {
            "viewer": self.place.viewer,
            "scenario": view,
            "selected": (),
            "mission": mission_view(self.scenario, self.assets, view, focus, self.choices),
        }


def _command(mission: Mission) -> EditMission:
    return EditMission(mission.zones, mission.objectives, mission.triggers)


def _revision(mission: Mission) -> int:
    return revision_of(_command(mission))


@router.get("")
@in_page_thread
def battle_mission(site: TheSite, request: Request, place: GmBattle, opened: str = "") -> Response:
    draft = _Draft(site, place)
    context = draft.context(Focus(opened=opened))
    context |= {"draft": draft.written, "revision": _revision(draft.state.mission)}
    return campaign_page(site, request, place.viewer, "scenarios/editor/in-battle.html", context)


@router.post("")
async def edit_battle_mission(site: TheSite, request: Request, place: GmBattle) -> Response:
    """Edits the draft, or applies it. With no `do`, it only draws what has been opened."""
    form = await typed_form(request)
    draft = await site.jobs.in_thread(place.viewer.campaign, _Draft, site, place, form["draft"])
    if form["do"] != "apply":
        return await site.jobs.in_thread(place.viewer.campaign, _edited_response, site, form, draft)
    key = form["request"][:64] or new_id()
    if not place.live.has_submission(place.viewer, key):
        if form.revision != _revision(place.live.state.mission) and "regardless" not in form:
            raise EditConflict
        await _apply(draft, key)
    return JSONResponse({"applied": True})


async def _apply(draft: _Draft, key: str) -> None:
    try:
        if (command := draft.command()) != _command(draft.state.mission):
            await draft.place.live.submit(draft.place.viewer, Submission([command], key))
    except Problem:
        raise Problem(Message("Not applied yet: put right what is marked in red.")) from None


def _edited_response(site: Site, form: TypedForm, draft: _Draft) -> Response:
    focus, language = Focus(opened=form["opened"]), draft.place.viewer.language
    if form["do"]:
        draft.scenario, focus = mission_edits.change(form, draft.scenario, draft.choices, focus)
    if form.errors:
        errors = {field: cause.say(language) for field, cause in form.errors.items()}
        return JSONResponse({"errors": errors}, 422)
    html = site.renderer.render(
        "scenarios/editor/in-battle-regions.html", language, draft.context(focus)
    )
    return JSONResponse(
        {
            "revision": form.revision,
            "draft": draft.written,
            "size": [draft.scenario.board.width, draft.scenario.board.height],
            "selected": [],
            "opened": focus.opened,
            "html": html,
        }
    )
