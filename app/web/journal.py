"""The journal: notes that everyone shares, and notes for the GM alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.campaign.journal import Note, may_change, may_read, may_write
from app.campaign.records import Record
from app.live.jobs import Call
from app.locales.language import Message
from app.store import listings
from app.store.codes import id_for
from app.store.limits import LimitReached
from app.store.repositories import JOURNAL
from app.store.repository import EditConflict, NoSuchRecord
from app.table.viewer import Viewer
from app.views.markdown import all_as_html, as_plain_text, picture_markdown
from app.views.people import People
from app.web.access.identity import PageMember
from app.web.incoming.form_models import REQUIRED, FormModel, Prose, Tick, read_form_partly
from app.web.incoming.forms import LARGEST_UPLOAD_MB, WHOLE_FORM, TypedForm, typed_form
from app.web.outgoing.errors import not_yours
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.shared.paging import Paged, PageNumber, read_page
from app.web.shared.pictures import chosen_picture
from app.web.site import Site, TheSite

PICTURE_SIDE = 1600  # pixels
NOTES_ON_A_PAGE = 20
MOST_DRAWN_IN_THE_SERVER = 40_000  # characters of Markdown on a page; a worker draws any more
_EXCERPT = 2000  # characters

_GONE = Message("That note is no longer there. What you typed is below, to add as a new one.")

router = APIRouter(prefix="/c/{campaign_id}/journal")


class _NoteFields(FormModel):
    text: Prose = ""
    gm_only: Tick


@dataclass(frozen=True, slots=True)
class NoteView:
    id: str
    author: str
    written: datetime
    text: str
    gm_only: bool
    changeable: bool

    @property
    def plain_text(self) -> str:
        """Only its start."""
        return as_plain_text(self.text[:_EXCERPT])


def journal_of(notes: Sequence[Record[Note]], viewer: Viewer, people: People) -> list[NoteView]:
    """The notes that the viewer may read."""
    return [
        NoteView(
            id=record.id,
            author=people[record.value.author].name,
            written=record.created_at,
            text=record.value.text,
            gm_only=record.value.gm_only,
            changeable=may_change(viewer, record.value),
        )
        for record in notes
        if may_read(viewer, record.value)
    ]


@router.get("")
async def journal(
    site: TheSite,
    request: Request,
    viewer: PageMember,
    page: PageNumber = 1,
    deleted_page: PageNumber = 1,
) -> Response:
    return await _journal_page(
        site, request, viewer, TypedForm.showing({}), 200, page, deleted_page
    )


@router.post("")
async def add_note(site: TheSite, request: Request, viewer: PageMember) -> Response:
    if not may_write(viewer):
        raise not_yours()
    form = await _form_with_picture(site, request, viewer)
    new = _read_note(form, viewer)
    if form.errors:
        return await _journal_page(site, request, viewer, form, 422)
    key = id_for(viewer.member, form["once"], new.text)
    try:
        await site.database.write(JOURNAL.add, viewer.campaign, key, new)
    except LimitReached as full:
        form.refuse(WHOLE_FORM, full.message)
        return await _journal_page(site, request, viewer, form, 409)
    return _after_change(site, viewer)


@router.get("/{note_id}")
async def note(site: TheSite, request: Request, viewer: PageMember, note_id: str) -> Response:
    return _editor_page(
        site, request, viewer, note_id, _saved_form(_note_to_change(site, viewer, note_id))
    )


@router.post("/{note_id}")
async def save_note(site: TheSite, request: Request, viewer: PageMember, note_id: str) -> Response:
    form = await _form_with_picture(site, request, viewer)
    typed = _read_note(form, viewer)

    def rewritten(old: Note) -> Note:
        _require_changeable(viewer, old)
        return replace(typed, author=old.author)

    try:
        _note_to_change(site, viewer, note_id)
        if form.errors:
            return _editor_page(site, request, viewer, note_id, form, 422)
        await site.database.write(
            JOURNAL.change, viewer.campaign, note_id, rewritten, form.revision
        )
    except EditConflict:
        form.mark_conflict(_saved_form(_note_to_change(site, viewer, note_id)))
        return _editor_page(site, request, viewer, note_id, form, 409)
    except NoSuchRecord:
        form.refuse(WHOLE_FORM, _GONE)
        return await _journal_page(site, request, viewer, form, 404)
    return _after_change(site, viewer)


@router.post("/{note_id}/delete")
async def delete_note(site: TheSite, viewer: PageMember, note_id: str) -> Response:
    _note_to_change(site, viewer, note_id, even_deleted=True)
    await site.database.write(JOURNAL.delete, viewer.campaign, note_id)
    return _after_change(site, viewer)


@router.post("/{note_id}/restore")
async def restore_note(site: TheSite, viewer: PageMember, note_id: str) -> Response:
    _note_to_change(site, viewer, note_id, even_deleted=True)
    await site.database.write(JOURNAL.restore, viewer.campaign, note_id)
    return _after_change(site, viewer)


def notes_for(
    site: Site, viewer: Viewer, places: range, *, deleted: bool = False
) -> list[NoteView]:
    """The newest note is at place 0."""
    notes = site.database.read(listings.notes_at, viewer, deleted, places)
    return journal_of(notes, viewer, site.people(viewer.campaign))


def _require_changeable(viewer: Viewer, note: Note) -> None:
    if not may_read(viewer, note):
        raise NoSuchRecord
    if not may_change(viewer, note):
        raise not_yours()


def _note_to_change(
    site: Site, viewer: Viewer, note_id: str, *, even_deleted: bool = False
) -> Record[Note]:
    record = site.database.read(JOURNAL.get, viewer.campaign, note_id, even_deleted=even_deleted)
    _require_changeable(viewer, record.value)
    return record


async def _form_with_picture(site: Site, request: Request, viewer: Viewer) -> TypedForm:
    """An uploaded picture goes at the end of the text, where its writer can move it."""
    form = await typed_form(request, LARGEST_UPLOAD_MB)
    if picture := await chosen_picture(site, viewer, form, "picture", PICTURE_SIDE):
        form.set("text", f"{form['text'].rstrip()}\n\n{picture_markdown(picture)}".lstrip())
        form.set("picture", "")
    return form


def _read_note(form: TypedForm, viewer: Viewer) -> Note:
    fields = read_form_partly(form, _NoteFields)
    if not fields.text:
        form.refuse("text", REQUIRED)
    return Note(viewer.member, fields.text, gm_only=viewer.is_gm and fields.gm_only)


def _saved_form(record: Record[Note]) -> TypedForm:
    return TypedForm.showing(
        {"revision": record.revision, "text": record.value.text, "gm_only": record.value.gm_only}
    )


def _after_change(site: Site, viewer: Viewer) -> Response:
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "journal", campaign_id=viewer.campaign)


async def _journal_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    form: TypedForm,
    status: int,
    page: int = 1,
    deleted_page: int = 1,
) -> Response:
    def notes(number: int, *, deleted: bool) -> Paged[NoteView]:
        total = site.database.read(listings.count_notes, viewer, deleted)
        read = partial(notes_for, site, viewer, deleted=deleted)
        return read_page(read, total, number, NOTES_ON_A_PAGE)

    listed = await site.jobs.in_thread(viewer.campaign, notes, page, deleted=False)
    html = await _as_html(site, viewer, listed.items)

    def draw() -> Response:
        context = {
            "html": html,
            "here": site.renderer.url_for("journal", campaign_id=viewer.campaign),
            "form": form if may_write(viewer) else None,
            "notes": listed,
            "deleted": notes(deleted_page, deleted=True) if may_write(viewer) else None,
        }
        return campaign_page(site, request, viewer, "journal/page.html", context, status)

    return await site.jobs.in_thread(viewer.campaign, draw)


async def _as_html(site: Site, viewer: Viewer, notes: Sequence[NoteView]) -> list[Markup]:
    """A page of the longest notes takes half a second, which even a thread would take from play."""
    texts = tuple(note.text for note in notes)
    pictures = site.renderer.url_for("picture", picture_id="id").removesuffix("id")
    if sum(map(len, texts)) > MOST_DRAWN_IN_THE_SERVER:
        return await site.jobs.run(viewer.campaign, Call(all_as_html, (texts, pictures)))
    return await site.jobs.in_thread(viewer.campaign, all_as_html, texts, pictures)


def _editor_page(
    site: Site, request: Request, viewer: Viewer, note_id: str, form: TypedForm, status: int = 200
) -> Response:
    context = {"note_id": note_id, "form": form}
    return campaign_page(site, request, viewer, "journal/editor.html", context, status)
