"""The GM's form for one episode: its scenes, where it leads and its rewards."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from app.campaign.pilots.roster import Roster
from app.campaign.story.importing import check_size
from app.campaign.story.scripts import read_script, script_of, speaker_from
from app.campaign.story.story import Story
from app.formats.episodes import AGAIN, END, MOST_REWARDS, NEXT, Episode, Rewards, Scene, Speaker
from app.formats.problems import Problem
from app.locales.language import Language
from app.rules.feats import Feat, FeatKind
from app.rules.labels import label
from app.rules.machines import Machine
from app.store.pilots import roster
from app.store.repository import EditConflict, NoSuchRecord
from app.store.story.progress import change_story, story_of
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.incoming.form_models import ALLOWED, FormModel, read_form
from app.web.incoming.forms import NOT_A_CHOICE, WHOLE_FORM, TypedForm, revision_of, typed_form
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite
from app.web.story.editor import episode_titles
from app.web.story.views import speaker_view

router = APIRouter(prefix="/c/{campaign_id}/story/editor/episodes/{episode_id}")


class _EpisodeFields(FormModel):
    on_win: Annotated[str, ALLOWED]
    on_loss: Annotated[str, ALLOWED]
    machines: tuple[str, ...] = Field(max_length=MOST_REWARDS)
    parts: tuple[str, ...] = Field(max_length=MOST_REWARDS)


class _Refused(Exception):
    """The form is marked with the cause."""


@router.get("")
def episode_editor(site: TheSite, request: Request, gm: GmOrNotFound, episode_id: str) -> Response:
    return _page(site, request, gm, episode_id, _saved_form(site, gm, episode_id))


@router.post("")
async def save_episode(
    site: TheSite, request: Request, gm: GmOrNotFound, episode_id: str
) -> Response:
    form, found = await typed_form(request), site.database.read(roster, gm.campaign)

    def saved(story: Story) -> Story:
        changed = _read(form, story, _episode(story, episode_id), found, gm.language)
        if changed != story and form.revision != revision_of(story.episode(episode_id)):
            raise EditConflict
        return changed

    try:
        await site.database.write(change_story, gm.campaign, saved)
    except _Refused:
        return _page(site, request, gm, episode_id, form, 422)
    except EditConflict:
        form.mark_conflict(_saved_form(site, gm, episode_id))
        return _page(site, request, gm, episode_id, form, 409)
    site.subscribers.wake(gm.campaign)
    return redirect_to(site, "episode", campaign_id=gm.campaign, episode_id=episode_id)


def _read(form: TypedForm, story: Story, old: Episode, found: Roster, language: Language) -> Story:
    """The story takes its own copy of each pilot who speaks, and of each reward."""
    choices = (NEXT, AGAIN, END, *story.ids)
    fields = read_form(form, _EpisodeFields, allowed={"on_win": choices, "on_loss": choices})
    speakers, machines = _speakers(story, found), _machines(story, found)
    parts = _parts(story, found)
    for field, offered in ("machines", machines), ("parts", parts):
        if not offered.keys() >= set(form.all(field)):
            form.refuse(field, NOT_A_CHOICE)

    def scene(name: str) -> Scene:
        try:
            return read_script(form[name], old.scenes[name], speakers, language)
        except Problem as problem:
            form.refuse(name, problem.cause)
            return ()

    scenes = scene("before"), scene("after_win"), scene("after_loss")
    if fields is None or form.errors:
        raise _Refused
    rewards = Rewards(
        _kept(old.rewards.machines, fields.machines), _kept(old.rewards.parts, fields.parts)
    )
    speaking = {line.speaker for each in scenes for line in each} | story.speakers.keys()
    needed = {
        *rewards.parts,
        *(name for key in rewards.machines for name in machines[key].abilities),
    }
    known = {feat.name for feat in story.feats}
    story = replace(
        story,
        speakers={key: each for key, each in speakers.items() if key in speaking},
        machines={**story.machines, **{key: machines[key] for key in rewards.machines}},
        feats=(
            *story.feats,
            *(feat for name, feat in found.feats.items() if name in needed - known),
        ),
    ).with_episode(Episode(old.id, *scenes, fields.on_win, fields.on_loss, rewards))
    try:
        check_size(story)
    except Problem as problem:
        form.refuse(WHOLE_FORM, problem.cause)
        raise _Refused from None
    return story


def _kept(old: tuple[str, ...], ticked: tuple[str, ...]) -> tuple[str, ...]:
    """A pack may give two of one reward, which a single tick keeps."""
    return *(key for key in old if key in ticked), *(key for key in ticked if key not in old)


def _speakers(story: Story, found: Roster) -> dict[str, Speaker]:
    pilots = {
        key: speaker_from(pilot.sheet, enemy=pilot.owner is None)
        for key, pilot in found.pilots.items()
        if key not in story.speakers
    }
    return {**story.speakers, **pilots}


def _machines(story: Story, found: Roster) -> dict[str, Machine]:
    """Those that are rewards already, and one of each other model in the hangar."""
    keys = (key for episode in story.episodes for key in episode.rewards.machines)
    machines = {key: story.machines[key] for key in keys}
    for key, machine in found.machines.items():
        if machine.sheet not in machines.values():
            machines[key] = machine.sheet
    return machines


def _parts(story: Story, found: Roster) -> dict[str, Feat]:
    feats = {feat.name: feat for feat in story.feats} | dict(found.feats)
    given = {name for episode in story.episodes for name in episode.rewards.parts}
    return {name: f for name, f in feats.items() if f.kind is FeatKind.ABILITY or name in given}


def _episode(story: Story, key: str) -> Episode:
    if episode := story.episode(key):
        return episode
    raise NoSuchRecord


def _saved_form(site: Site, gm: Viewer, key: str) -> TypedForm:
    story = site.database.read(story_of, gm.campaign)
    episode = _episode(story, key)
    scenes = episode.scenes.items()
    return TypedForm.showing(
        {name: script_of(scene, story.speakers, gm.language) for name, scene in scenes}
        | {
            "revision": revision_of(episode),
            "on_win": episode.on_win,
            "on_loss": episode.on_loss,
            "machines": episode.rewards.machines,
            "parts": episode.rewards.parts,
        }
    )


def _page(
    site: Site, request: Request, gm: Viewer, key: str, form: TypedForm, status: int = 200
) -> Response:
    story, found = (
        site.database.read(story_of, gm.campaign),
        site.database.read(roster, gm.campaign),
    )

    def names(sheets: dict[str, Machine] | dict[str, Feat]) -> dict[str, str]:
        return {key: label(each.name, each.labels, gm.language) for key, each in sheets.items()}

    context = {
        "episode_id": key,
        "form": form,
        "titles": site.database.read(episode_titles, gm, story),
        "speakers": [speaker_view(each, gm.language) for each in _speakers(story, found).values()],
        "machines": names(_machines(story, found)),
        "parts": names(_parts(story, found)),
    }
    return campaign_page(site, request, gm, "story/episode-editor.html", context, status)
