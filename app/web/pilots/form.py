"""Fills the builder's form from a pilot, and reads a pilot from it."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from app.campaign.pilots import building
from app.campaign.pilots.pilot import CampaignPilot, Fate, ServiceRecord
from app.campaign.pilots.roster import Roster
from app.formats.problems import Problem, quoted
from app.formats.text import visible
from app.locales.language import Language, Message
from app.rules.labels import label
from app.rules.pilots import HIGHEST, LONGEST_LINE, MOST_LINES, Attribute, Face, Line, Occasion
from app.table.viewer import Viewer
from app.views.lines import default_lines
from app.views.people import People
from app.web.hangar.views import machine_names
from app.web.incoming.form_models import FormModel, Name, Number, Prose, Tick, read_form_partly
from app.web.incoming.forms import NOT_A_CHOICE, TypedForm, revision_of
from app.web.pilots.views import visible_machine

LARGEST_COUNT = 99_999

_Score = Annotated[Number, Field(ge=0, le=HIGHEST)]
_Count = Annotated[Number, Field(ge=0, le=LARGEST_COUNT)]


class _PilotFields(FormModel):
    name: Name
    portrait: str | None = None
    face: Face | None = None
    melee: _Score
    shooting: _Score
    evasion: _Score
    awakening: _Score
    feats: tuple[str, ...]
    machine: str | None = None
    notes: Prose = ""


class _GmFields(FormModel):
    owner: str | None = None
    grunt: Tick
    secret: Tick
    fate: Fate
    awarded_points: _Count = 0
    awarded_feats: _Count = 0
    sorties: _Count = 0
    kills: _Count = 0
    captures: _Count = 0
    gm_notes: Prose = ""


@dataclass(frozen=True, slots=True)
class PilotEditor:
    """Fills and reads the form of one pilot, for one member."""

    key: str
    saved: CampaignPilot
    roster: Roster
    viewer: Viewer
    people: People

    def form(self) -> TypedForm:
        """The revision covers only these fields, so an award or a secret note is no conflict."""
        pilot, sheet = self.saved, self.saved.sheet
        values: dict[str, object] = {
            "name": self._name,
            "portrait": sheet.portrait,
            "face": sheet.face,
            **line_fields(sheet.lines, self.viewer.language),
            **{attribute.value: sheet.score(attribute) for attribute in Attribute},
            "feats": sheet.feats if self.viewer.is_gm else pilot.picks,
            "machine": visible_machine(self.roster, pilot, self.viewer),
            "notes": pilot.notes,
        }
        if self.viewer.is_gm:
            values |= {
                "owner": pilot.owner,
                "grunt": not sheet.named,
                "secret": pilot.secret,
                "fate": pilot.fate,
                "awarded_points": pilot.awarded_points,
                "awarded_feats": pilot.awarded_feats,
                "sorties": pilot.record.sorties,
                "kills": pilot.record.kills,
                "captures": pilot.record.captures,
                "gm_notes": pilot.gm_notes,
            }
        return TypedForm.showing({**values, "revision": revision_of(values)})

    def read(self, form: TypedForm) -> CampaignPilot:
        """Returns a pilot even if the form has errors, so that the preview can show the rest."""
        draft = self._common_fields(form)
        if self.viewer.is_gm:
            return self._gm_fields(form, draft)
        for field, cause in building.objections(self.saved, draft, self.roster):
            form.refuse(field, cause)
        return draft

    def machines(self) -> dict[str, str]:
        roster = self.roster
        allowed = [
            visible_machine(roster, self.saved, self.viewer),
            *roster.free_machines(self.key),
        ]
        return {
            key: name
            for key, name in machine_names(roster.machines, self.viewer.language).items()
            if self.viewer.is_gm or key in allowed
        }

    def owners(self) -> dict[str, str]:
        everyone = {**self.people.former, **self.people}.values()
        return {one.id: one.name for one in everyone if one.is_player or one.id == self.saved.owner}

    @property
    def _name(self) -> str:
        return label(self.saved.sheet.name, self.saved.sheet.labels, self.viewer.language)

    def _common_fields(self, form: TypedForm) -> CampaignPilot:
        saved, sheet = self.saved, self.saved.sheet
        scores = {each.value: sheet.score(each) for each in Attribute}
        fields = read_form_partly(form, _PilotFields, {"name": "", **scores})
        if fields.name != self._name:
            sheet = replace(sheet, name=fields.name, labels=())
        sheet = replace(
            sheet,
            melee=fields.melee,
            shooting=fields.shooting,
            evasion=fields.evasion,
            awakening=fields.awakening,
            feats=self._feats(form, fields.feats),
            portrait=fields.portrait,
            face=fields.face,
            lines=read_lines(form, sheet.lines, self.viewer.language),
        )
        gifts = tuple(name for name in saved.gifts if name in sheet.feats)
        machine = self._machine(form, fields.machine)
        return replace(saved, sheet=sheet, gifts=gifts, machine=machine, notes=fields.notes)

    def _feats(self, form: TypedForm, ticked: tuple[str, ...]) -> tuple[str, ...]:
        had = self.saved.sheet.feats
        if not set(ticked) <= {*had, *building.on_offer(self.roster)}:
            form.refuse("feats", Message("A feat that you picked is no longer on offer."))
        wanted = {*ticked, *(() if self.viewer.is_gm else self.saved.gifts)}
        known = dict.fromkeys((*had, *building.on_offer(self.roster)))
        return tuple(name for name in known if name in wanted)

    def _machine(self, form: TypedForm, chosen: str | None) -> str | None:
        """Keeps a secret or deleted machine, which the form could not show."""
        if chosen == visible_machine(self.roster, self.saved, self.viewer):
            return self.saved.machine
        if chosen and chosen not in self.machines():
            form.refuse("machine", Message("That machine is not free. Choose another."))
            return None
        return chosen

    def _gm_fields(self, form: TypedForm, draft: CampaignPilot) -> CampaignPilot:
        fields = read_form_partly(form, _GmFields, {"fate": Fate.FIT})
        if fields.owner and fields.owner not in self.owners():
            form.refuse("owner", NOT_A_CHOICE)
        return replace(
            draft,
            sheet=replace(draft.sheet, named=not fields.grunt),
            owner=fields.owner,
            secret=fields.secret and fields.owner is None,
            fate=fields.fate,
            awarded_points=fields.awarded_points,
            awarded_feats=fields.awarded_feats,
            record=ServiceRecord(fields.sorties, fields.kills, fields.captures),
            gm_notes=fields.gm_notes,
        )


def line_fields(lines: tuple[Line, ...], language: Language) -> dict[str, str]:
    return {
        f"lines_{when}": "\n".join(_text(line, language) for line in lines if line.when is when)
        for when in Occasion
    }


def line_examples(language: Language) -> dict[str, str]:
    return {when: _text(default_lines(when, named=True)[0], language) for when in Occasion}


def read_lines(form: TypedForm, saved: tuple[Line, ...], language: Language) -> tuple[Line, ...]:
    """A line that was left as it was shown keeps its translations."""
    kept = {(line.when, visible(_text(line, language))): line for line in saved}
    lines: list[Line] = []
    for when in Occasion:
        try:
            texts = _rows(form[f"lines_{when}"])
        except Problem as problem:
            form.refuse(f"lines_{when}", problem.cause)
        else:
            lines += [kept.get((when, text), Line(when, text)) for text in texts]
    return tuple(lines)


def _rows(typed: str) -> list[str]:
    rows = [row for row in typed.splitlines() if row.strip()]
    if len(rows) > MOST_LINES:
        raise Problem(Message("at most %(most)s lines for one occasion", most=MOST_LINES))
    for row in rows:
        if len(row.strip()) > LONGEST_LINE:
            cause = Message("%(found)s is longer than %(most)s characters")
            raise Problem(cause.fill(found=quoted(row), most=LONGEST_LINE))
    return [text for text in map(visible, rows) if text]


def _text(line: Line, language: Language) -> str:
    return label(line.text, line.labels, language)
