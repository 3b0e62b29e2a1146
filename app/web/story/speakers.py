"""The GM's form for somebody who speaks in the story's scenes."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from app.campaign.story.importing import check_size
from app.campaign.story.story import Story
from app.formats.episodes import Speaker
from app.formats.problems import Problem
from app.locales.language import Message
from app.rules.pilots import Face
from app.store.codes import id_for
from app.store.story.progress import story_of
from app.table.viewer import Viewer
from app.web.access.identity import GmOrNotFound
from app.web.incoming.form_models import NameField, Tick, read_form
from app.web.incoming.forms import TypedForm, typed_form
from app.web.outgoing.errors import not_found
from app.web.shared.layout import campaign_page
from app.web.shared.pictures import chosen_picture
from app.web.site import Site, TheSite
from app.web.story.editor import save_and_return

NEW = "new"  # in place of a speaker's id

router = APIRouter(prefix="/c/{campaign_id}/story/editor/speakers/{speaker_id}")


class _SpeakerFields(NameField):
    face: Face | None = None
    enemy: Tick


@router.get("")
def speaker_editor(site: TheSite, request: Request, gm: GmOrNotFound, speaker_id: str) -> Response:
    old = _saved(site, gm, speaker_id)
    name = old.labels.get(gm.language, old.name)
    values = {"name": name, "face": old.face, "portrait": old.portrait, "enemy": old.enemy}
    return _page(site, request, gm, speaker_id, TypedForm.showing(values))


@router.post("")
async def save_speaker(
    site: TheSite, request: Request, gm: GmOrNotFound, speaker_id: str
) -> Response:
    old, form = _saved(site, gm, speaker_id), await typed_form(request)
    portrait = await chosen_picture(site, gm, form, "portrait")
    fields = read_form(form, _SpeakerFields)
    if fields is None or form.errors:
        return _page(site, request, gm, speaker_id, form, 422)
    speaker = replace(old, face=fields.face, portrait=portrait, enemy=fields.enemy)
    if fields.name != old.labels.get(gm.language, old.name):
        speaker = replace(speaker, name=fields.name, labels={})
    key = id_for(gm.campaign, form["once"], fields.name) if speaker_id == NEW else speaker_id

    def saved(story: Story) -> Story:
        story = replace(story, speakers={**story.speakers, key: speaker})
        check_size(story)
        return story

    return await save_and_return(site, gm, saved)


@router.post("/delete")
async def delete_speaker(site: TheSite, gm: GmOrNotFound, speaker_id: str) -> Response:
    def without(story: Story) -> Story:
        if speaker_id in story.speaking:
            raise Problem(Message("This speaker still has lines in a scene."))
        others = {key: each for key, each in story.speakers.items() if key != speaker_id}
        return replace(story, speakers=others)

    return await save_and_return(site, gm, without)


def _saved(site: Site, gm: Viewer, key: str) -> Speaker:
    speaker = site.database.read(story_of, gm.campaign).speakers.get(key)
    if speaker is None and key != NEW:
        raise not_found()
    return speaker or Speaker("")


def _page(
    site: Site, request: Request, gm: Viewer, key: str, form: TypedForm, status: int = 200
) -> Response:
    silent = key != NEW and key not in site.database.read(story_of, gm.campaign).speaking
    context = {"speaker_id": key, "form": form, "may_delete": silent}
    return campaign_page(site, request, gm, "story/speaker.html", context, status)
