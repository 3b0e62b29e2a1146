"""Pasting or uploading machines: preview what was read, then save all or none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from app.campaign.hangar import HangarMachine, Standing, Update, has_name, with_ability_keys
from app.campaign.records import Record
from app.content.catalogue import shipped_machines
from app.formats.amounts import whole_number
from app.formats.machines import editable_text, reading_of
from app.formats.notation.locations import PassedOver, ProblemAt
from app.formats.notation.regeneration import regenerations_of
from app.formats.problems import Problem
from app.formats.stat_blocks.lines import LINE_END
from app.formats.stat_blocks.writer import write_stat_block
from app.live.rate_limits import Rate
from app.locales.language import Message
from app.rules.machines import Machine
from app.store import hangar, pictures
from app.store.codes import id_for, new_id
from app.store.repositories import HANGAR
from app.store.repository import EditConflict, NoSuchRecord
from app.table.viewer import Viewer
from app.web.access.identity import PageGm
from app.web.hangar.looks import with_chosen_looks
from app.web.hangar.views import MachineView, abilities_of, machines_for
from app.web.incoming.form_models import FormModel, read_form
from app.web.incoming.forms import LARGEST_UPLOAD_MB, WHOLE_FORM, TypedForm, typed_form
from app.web.outgoing.responses import redirect_to
from app.web.shared.layout import campaign_page
from app.web.site import Site, TheSite

ADD = "add"
LEAVE_OUT = "leave_out"
MOST_MACHINES = 200
_LONGEST_EXCERPT = 200

_NOT_PREVIEWED = Message("Not saved yet: check what was read, then save.")
_EDIT_CONFLICT = Message(
    "Nothing was saved, since a machine to be updated has just been changed. Choose again."
)

router = APIRouter(prefix="/c/{campaign_id}/hangar/paste")


class _SaveFields(FormModel):
    standing: Standing


@dataclass(frozen=True, slots=True)
class Namesake:
    """A machine in the hangar that has the name of a pasted one."""

    choice: str  # what the form sends to update it
    machine: MachineView


@dataclass(frozen=True, slots=True)
class ParsedMachine:
    sheet: Machine
    namesakes: tuple[Namesake, ...]
    looks_prefix: str = ""  # of the fields that choose its silhouette and paint


@dataclass(frozen=True, slots=True)
class ParseError:
    message: Message
    line: int | None = None
    excerpt: str = ""


@dataclass(frozen=True, slots=True)
class Preview:
    arrivals: Sequence[ParsedMachine] = ()
    passed_over: Sequence[PassedOver] = ()
    fingerprint: str = ""  # of what was read, so that only what was shown can be saved
    fault: ParseError | None = None


def _with_namesakes(
    sheet: Machine, hangar: Iterable[MachineView], stored: Iterable[Record[HangarMachine]]
) -> ParsedMachine:
    revisions = {record.id: record.revision for record in stored}
    namesakes = (
        Namesake(f"{machine.id}:{revisions[machine.id]}", machine)
        for machine in hangar
        if has_name(machine.sheet, sheet.name)
    )
    return ParsedMachine(sheet, tuple(namesakes))


def _parse_error(problem: Problem, text: str) -> ParseError:
    if not isinstance(problem, ProblemAt) or problem.line is None:
        return ParseError(problem.message)
    excerpt = "".join(LINE_END.split(text)[problem.line - 1 : problem.line])
    return ParseError(problem.message, problem.line, excerpt[:_LONGEST_EXCERPT])


async def _preview_of_upload(site: Site, viewer: Viewer, form: TypedForm, data: bytes) -> Preview:
    """Puts the file's text in the form, where the GM can correct it and save it."""
    try:
        text, left_out = await run_in_threadpool(editable_text, data, viewer.language)
    except Problem as problem:
        return Preview(fault=ParseError(problem.message))
    form.set("text", text)
    preview = await _preview_of(site, viewer, text)
    return replace(preview, passed_over=[*left_out, *preview.passed_over])


async def _preview_of(site: Site, viewer: Viewer, text: str) -> Preview:
    if not text.strip():
        return Preview()
    try:
        reading = await run_in_threadpool(reading_of, text.encode(errors="replace"))
    except Problem as problem:
        return Preview(fault=_parse_error(problem, text))
    if len(reading.machines) > MOST_MACHINES:
        cause = Message("at most %(most)s machines can be added at once", most=MOST_MACHINES)
        return Preview(fault=ParseError(cause))
    feats = abilities_of(site, viewer.campaign).values()
    sheets = [
        _without_foreign_picture(site, viewer, with_ability_keys(machine, feats))
        for machine in reading.machines
    ]
    hangar, stored = machines_for(site, viewer), site.database.read(HANGAR.all, viewer.campaign)
    arrivals = [_with_namesakes(sheet, hangar, stored) for sheet in sheets]
    shown = (sheets, [each.text for each in reading.passed_over])
    return Preview(arrivals, reading.passed_over, fingerprint=id_for(repr(shown)))


def _with_looks(preview: Preview, form: TypedForm) -> Preview:
    arrivals = []
    for index, parsed in enumerate(preview.arrivals):
        # The prefix includes the name, so that a choice is dropped if another machine is pasted.
        prefix = f"choice-{id_for(str(index), parsed.sheet.name)}-"
        sheet = with_chosen_looks(parsed.sheet, form, prefix)
        arrivals.append(replace(parsed, sheet=sheet, looks_prefix=prefix))
    return replace(preview, arrivals=arrivals)


def _without_foreign_picture(site: Site, viewer: Viewer, machine: Machine) -> Machine:
    """JSON from another campaign may name a picture that this one does not have."""
    ours = site.database.read(pictures.of_campaign, viewer.campaign, machine.picture)
    return machine if ours else replace(machine, picture=None)


@router.get("")
async def paste_machines(site: TheSite, request: Request, viewer: PageGm) -> Response:
    form = TypedForm.showing({"once": new_id()})
    return _paste_page(site, request, viewer, form, Preview())


@router.post("")
async def send_machines(site: TheSite, request: Request, viewer: PageGm) -> Response:
    """Saves only when a Save button sent it, which also says whose the new machines are."""
    form = await typed_form(request, LARGEST_UPLOAD_MB)
    if upload := await form.file("file"):
        site.rate_limiter.spend(Rate.UPLOADS, viewer.member)
        preview = await _preview_of_upload(site, viewer, form, upload)
    else:
        preview = await _preview_of(site, viewer, form["text"])
    preview = _with_looks(preview, form)
    if "save" not in form or "standing" not in form or preview.fault:
        refused = preview.fault and "hx-request" not in request.headers
        return _paste_page(site, request, viewer, form, preview, 422 if refused else 200)
    fields = read_form(form, _SaveFields)
    if not preview.arrivals or form["save"] != preview.fingerprint:
        form.refuse(WHOLE_FORM, _NOT_PREVIEWED)
    if fields is None or form.errors:
        return _paste_page(site, request, viewer, form, preview, 422)
    try:
        added, updates = _chosen(form, preview, viewer.campaign, fields.standing)
        await site.database.write(hangar.apply_paste, viewer.campaign, added, updates)
    except (EditConflict, NoSuchRecord):
        form.refuse(WHOLE_FORM, _EDIT_CONFLICT)
        return _paste_page(site, request, viewer, form, preview, 409)
    site.subscribers.wake(viewer.campaign)
    return redirect_to(site, "hangar", campaign_id=viewer.campaign)


def _chosen(
    form: TypedForm, preview: Preview, campaign: str, standing: Standing
) -> tuple[dict[str, HangarMachine], list[Update]]:
    """The machines to add, by their new ids, and those to update."""
    added, updates = {}, []
    for index, parsed in enumerate(preview.arrivals):
        choice = form[f"choice-{index}"] or ADD
        if choice == ADD:
            key = id_for(campaign, form["once"], preview.fingerprint, str(index))
            added[key] = HangarMachine(parsed.sheet, standing)
        elif choice != LEAVE_OUT:
            key, _, revision = choice.partition(":")
            if key not in (namesake.machine.id for namesake in parsed.namesakes):
                raise NoSuchRecord
            updates.append(Update(key, whole_number(revision) or 0, parsed.sheet))
    return added, updates


def _paste_page(
    site: Site,
    request: Request,
    viewer: Viewer,
    form: TypedForm,
    preview: Preview,
    status: int = 200,
) -> Response:
    new_abilities = regenerations_of(parsed.sheet for parsed in preview.arrivals)
    context = {
        "form": form,
        "preview": preview,
        "abilities": new_abilities | abilities_of(site, viewer.campaign),
        "example": write_stat_block(shipped_machines()["zaku"], viewer.language),
    }
    live = "hx-request" in request.headers
    template = "hangar/paste/preview.html" if live else "hangar/paste/page.html"
    return campaign_page(site, request, viewer, template, context, status)
