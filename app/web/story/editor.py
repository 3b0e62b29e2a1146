"""The GM's list of episodes, and the story's own settings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlmodel import Session

from app.campaign.story.importing import check_size
from app.campaign.story.story import Story
from app.content.packs import shipped_pack
from app.formats.episodes import Episode
from app.rules.labels import Labels, label
from app.store.repositories import SCENARIOS
from app.store.story.packs import scenario_of
from app.store.story.progress import change_story, progress_of, story_of
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.incoming.form_models import FormModel, Name, Prose, Tick, read_form
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.site import Site, TheSite
from app.web.story.views import speaker_view, title_of

router = APIRouter(prefix="/c/{campaign_id}/story/editor")


class _StoryFields(FormModel):
    title: Name = ""
    summary: Prose = ""
    without_gm: Tick


@router.get("")
@in_page_thread
def story_editor(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    return editor_page(site, request, gm)


def editor_page(
    site: Site, request: Request, gm: Viewer, status: int = 200, **changed: object
) -> Response:
    context = site.database.read(_overview, gm) | {
        "here": site.renderer.url_for("story_editor", campaign_id=gm.campaign),
        "shipped_title": label(shipped_pack().title, shipped_pack().labels, gm.language),
        "pack_error": None,
        "renamed": {},
    }
    return campaign_page(site, request, gm, "story/editor.html", context | changed, status)


def episode_titles(session: Session, gm: Viewer, story: Story) -> dict[str, str]:
    return {key: title_of(scenario_of(session, gm.campaign, key), gm.language) for key in story.ids}


def _overview(session: Session, gm: Viewer) -> dict[str, object]:
    progress = progress_of(session, gm.campaign)
    story, language = progress.story, gm.language
    others = (each for each in SCENARIOS.all(session, gm.campaign) if each.id not in story.ids)
    saved = {
        "title": label(story.title, story.labels, language),
        "summary": label(story.summary, story.summaries, language),
        "without_gm": story.without_gm,
    }
    return {
        "progress": progress,
        "titles": episode_titles(session, gm, story),
        "scenarios": {each.id: title_of(each.value.draft, language) for each in others},
        "speakers": {key: speaker_view(each, language) for key, each in story.speakers.items()},
        "form": TypedForm.showing(saved),
    }


@router.post("")
async def save_story(site: TheSite, request: Request, gm: GmOrNotFound) -> Response:
    form = await typed_form(request)
    fields = read_form(form, _StoryFields)
    if fields is None:
        return editor_page(site, request, gm, 422, form=form)

    def retyped(text: str, labels: Labels, typed: str) -> tuple[str, Labels]:
        """A text that is as it was shown keeps its translations."""
        return (text, labels) if typed == label(text, labels, gm.language) else (typed, ())

    def saved(story: Story) -> Story:
        title, labels = retyped(story.title, story.labels, fields.title)
        summary, summaries = retyped(story.summary, story.summaries, fields.summary)
        story = replace(story, title=title, labels=labels, summary=summary, summaries=summaries)
        return replace(story, without_gm=fields.without_gm)

    return await save_and_return(site, gm, saved)


@router.post("/episodes")
async def add_episode(
    site: TheSite, gm: GmOrNotFound, scenario: Annotated[str, Form()]
) -> Response:
    def add(session: Session) -> None:
        SCENARIOS.get(session, gm.campaign, scenario)
        story = story_of(session, gm.campaign)
        story = story.with_episode(story.episode(scenario) or Episode(scenario))
        check_size(story)
        change_story(session, gm.campaign, lambda _: story)

    await site.database.write(add)
    site.subscribers.wake(gm.campaign)
    return redirect_to(site, "episode_editor", campaign_id=gm.campaign, episode_id=scenario)


@router.post("/episodes/{episode_id}/place")
async def move_episode(
    site: TheSite, gm: GmOrNotFound, episode_id: str, index: Annotated[int, Form(ge=0, le=1000)]
) -> Response:
    return await save_and_return(site, gm, lambda story: story.with_episode_at(episode_id, index))


@router.post("/episodes/{episode_id}/removal")
async def remove_episode(site: TheSite, gm: GmOrNotFound, episode_id: str) -> Response:
    return await save_and_return(site, gm, lambda story: story.without_episode(episode_id))


async def save_and_return(site: Site, gm: Viewer, change: Callable[[Story], Story]) -> Response:
    await site.database.write(change_story, gm.campaign, change)
    site.subscribers.wake(gm.campaign)
    return redirect_to(site, "story_editor", campaign_id=gm.campaign)
