"""A campaign's hangar, used through its pages."""

from app.campaign.hangar import HangarMachine
from app.content.catalogue import shipped_machines
from app.store.repositories import HANGAR
from tests.drivers.debriefs import StoredRecords
from tests.drivers.forms import form_in

ZAKU = shipped_machines()["zaku"]


class HangarDriver:
    """The GM at the hangar's pages."""

    def __init__(self, campaign, language="en"):
        self.campaign, self.records = campaign, StoredRecords(campaign)
        self.visitor = campaign.gm.visitor(headers={"Accept-Language": language})

    def park(self, sheet=ZAKU, **kept):
        return self.records.add(HANGAR, HangarMachine(sheet, **kept))

    @property
    def machines(self):
        return self.records.all(HANGAR)

    def at(self, path):
        return f"/c/{self.campaign.id}/{path}"

    def get(self, path, **options):
        return self.visitor.get(self.at(path), **options)

    def post(self, path, data=None, **options):
        return self.visitor.post(self.at(path), data=data, **options)

    def form(self, machine):
        return form_in(self.get(f"machines/{machine}/edit"), "editor")

    def send(self, machine, changes=(), form=None, **options):
        """The response to the editor's form, freshly opened unless it is given."""
        form = (form or self.form(machine)) | dict(changes)
        return self.post(f"machines/{machine}/edit", form, **options)

    def edit(self, machine, changes=(), form=None, **options):
        answer = self.send(machine, changes, form, **options)
        assert answer.status_code == 303, answer.text
        return self.machines[machine]
