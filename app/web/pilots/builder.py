"""The pilot builder, and the read-only sheet of somebody else's pilot."""

from fastapi import APIRouter, Request, Response

from app.campaign.pilots.pilot import CampaignPilot, may_delete, may_play, may_see
from app.campaign.pilots.roster import Roster
from app.content.catalogue import shipped_machines
from app.rules.pilots import LONGEST_LINE, MOST_LINES, Attribute, Pilot
from app.store import pilots
from app.store.codes import id_for, new_id
from app.table.viewer import Viewer
from app.views.people import People
from app.web.access.identity import PageMember
from app.web.incoming.forms import LARGEST_UPLOAD_MB, TypedForm, typed_form
from app.web.outgoing.errors import not_found, not_yours
from app.web.outgoing.responses import page, redirect_to
from app.web.pilots.builder_views import builder_of, combat_stats
from app.web.pilots.form import PilotEditor
from app.web.pilots.lines import line_examples
from app.web.pilots.views import pilot_card
from app.web.shared.layout import campaign_page
from app.web.shared.page_threads import in_page_thread
from app.web.shared.pictures import chosen_picture
from app.web.site import Site, TheSite

NEW = "new"  # in an address, where a pilot's id would be
EXAMPLE_MACHINE = "zaku"  # used to show AB and AC for a pilot who has no machine
BUILD_FIELDS = (*Attribute, "points", "feats")

router = APIRouter(prefix="/c/{campaign_id}/pilots")


class _Unsaved(Exception):
    """Abandons the write, and carries what the builder needs to show the form again."""

    def __init__(self, editor: PilotEditor, draft: CampaignPilot, status: int) -> None:
        self.editor, self.draft, self.status = editor, draft, status


@router.get("/new")
@in_page_thread
def new_pilot(site: TheSite, request: Request, viewer: PageMember) -> Response:
    editor = _current_editor(site, viewer, NEW)
    form = editor.form()
    form.set("once", new_id())
    return _builder_page(site, request, editor, form, editor.saved)


@router.get("/{pilot_id}")
@in_page_thread
def pilot(site: TheSite, request: Request, viewer: PageMember, pilot_id: str) -> Response:
    roster, people = (
        site.database.read(pilots.roster, viewer.campaign),
        site.people(viewer.campaign),
    )
    saved = _visible_pilot(roster, viewer, pilot_id)
    if may_play(viewer, saved):
        editor = PilotEditor(pilot_id, saved, roster, viewer, people)
        return _builder_page(site, request, editor, editor.form(), saved)
    card = pilot_card(pilot_id, saved, roster, viewer, people)
    stats = combat_stats(
        saved.sheet, card.machine or shipped_machines()[EXAMPLE_MACHINE], roster.feats
    )
    context = {"pilot": card, "stats": stats, "defined": roster.feats}
    return campaign_page(site, request, viewer, "pilots/sheet.html", context)


@router.get("/{pilot_id}/preview")
@in_page_thread
def preview_pilot(site: TheSite, request: Request, viewer: PageMember, pilot_id: str) -> Response:
    editor = _current_editor(site, viewer, pilot_id)
    query = request.query_params
    form = TypedForm.showing({field: query.getlist(field) for field in query})
    draft = editor.read(form)
    form.errors = {field: cause for field, cause in form.errors.items() if field in BUILD_FIELDS}
    return page(request, "pilots/preview.html", _preview_context(editor, form, draft))


@router.post("/{pilot_id}")
async def save_pilot(
    site: TheSite, request: Request, viewer: PageMember, pilot_id: str
) -> Response:
    current = await site.jobs.in_thread(viewer.campaign, _current_editor, site, viewer, pilot_id)
    form = await typed_form(request, LARGEST_UPLOAD_MB)
    form.set("portrait", await chosen_picture(site, viewer, form, "portrait") or "")
    key = id_for(viewer.member, form["once"], form["name"]) if pilot_id == NEW else pilot_id

    def edit(roster: Roster) -> CampaignPilot:
        # A new pilot's form that is sent again edits the pilot that it made.
        editor = _editor(roster, viewer, current.people, key if key in roster.pilots else pilot_id)
        draft = editor.read(form)
        if editor.key != NEW and draft != editor.saved and form.revision != editor.form().revision:
            form.mark_conflict(editor.form())
            raise _Unsaved(editor, draft, 409)
        if form.errors:
            raise _Unsaved(editor, draft, 422)
        return draft

    try:
        await site.database.write(pilots.save, viewer.campaign, key, edit)
    except _Unsaved as unsaved:
        shown = unsaved.editor, form, unsaved.draft, unsaved.status
        return await site.jobs.in_thread(viewer.campaign, _builder_page, site, request, *shown)
    site.subscribers.wake(viewer.campaign)
    # The home page tells a player who has just built a pilot what comes next.
    next_page = "campaign" if pilot_id == NEW and not viewer.is_gm else "pilots"
    return redirect_to(site, next_page, campaign_id=viewer.campaign)


def _visible_pilot(roster: Roster, viewer: Viewer, key: str) -> CampaignPilot:
    saved = roster.pilots.get(key)
    if saved is None or not may_see(viewer, saved):
        raise not_found()
    return saved


def _editor(roster: Roster, viewer: Viewer, people: People, key: str) -> PilotEditor:
    if key != NEW:
        saved = _visible_pilot(roster, viewer, key)
    elif viewer.is_gm:
        saved = CampaignPilot(Pilot(""), secret=True)
    else:
        saved = CampaignPilot(Pilot(""), owner=viewer.member)
    if not may_play(viewer, saved):
        raise not_yours()
    return PilotEditor(key, saved, roster, viewer, people)


def _current_editor(site: Site, viewer: Viewer, key: str) -> PilotEditor:
    roster = site.database.read(pilots.roster, viewer.campaign)
    return _editor(roster, viewer, site.people(viewer.campaign), key)


def _preview_context(
    editor: PilotEditor, form: TypedForm, draft: CampaignPilot
) -> dict[str, object]:
    example = shipped_machines()[EXAMPLE_MACHINE]
    builder = builder_of(editor.saved, draft, editor.roster, editor.viewer, example)
    return {
        "viewer": editor.viewer,
        "form": form,
        "builder": builder,
        "defined": editor.roster.feats,
    }


def _builder_page(
    site: Site,
    request: Request,
    editor: PilotEditor,
    form: TypedForm,
    draft: CampaignPilot,
    status: int = 200,
) -> Response:
    viewer = editor.viewer
    context = {
        **_preview_context(editor, form, draft),
        "new": editor.key == NEW,
        "pilot": pilot_card(editor.key, editor.saved, editor.roster, viewer, editor.people),
        "deletable": may_delete(viewer, editor.saved),
        "line_examples": line_examples(viewer.language),
        "line_limits": (MOST_LINES, LONGEST_LINE),
        "machines": editor.machines(),
        "owners": editor.owners() if viewer.is_gm else {},
    }
    return campaign_page(site, request, viewer, "pilots/builder.html", context, status)
