"""The intermission's part of `examples.py`."""

from app.campaign.hangar import HangarMachine
from app.content.catalogue import shipped_machines
from app.store.codes import new_id
from app.store.repositories import HANGAR
from tests.drivers.forms import form_in
from tests.drivers.intermissions import IntermissionDriver
from tests.web.guards.routes import Request

PART = {"part": "booster_pack"}


def _gm(w):
    gm = IntermissionDriver(w.campaign, w.gm)
    gm.switch()
    return gm


def _owners_machine(w):
    """A new one, with funds to spend on it."""
    gm, machine = _gm(w), w.add_record(HANGAR, HangarMachine(shipped_machines()["zaku"]))
    gm.give(1500)
    gm.post(f"machines/{machine}/board", pilot=w.pilot_id)
    return gm, machine


def _on_machine(*before, **fields):
    def request(w, _who):
        gm, machine = _owners_machine(w)
        for action in before:
            assert action(gm, machine).is_redirect
        return Request({"machine_id": machine}, form={"once": new_id(), **fields})

    return request


def _when_on(request):
    def switched_on(w, _who):
        _gm(w)
        return request(w)

    return switched_on


def _switch(w, _who):
    return Request(form={"on": not IntermissionDriver(w.campaign, w.gm).shop.intermission.on})


def _prices(w):
    fields = form_in(w.page(f"/c/{w.campaign_id}/intermission/prices"), "prices")
    return Request(form=fields | {"kill": (int(fields["kill"][0]) + 1) % 1000})


def _sale(w):
    prize = HangarMachine(shipped_machines()["zaku"], captured_in=w.finished_id)
    return Request(
        {"machine_id": w.add_record(HANGAR, prize)}, form={"once": new_id(), "price": 1728}
    )


def _purchase(w, _who):
    gm, machine = _owners_machine(w)
    assert gm.upgrade(machine).is_redirect
    return Request({"entry_id": gm.last_entry})


INTERMISSION_EXAMPLES = {
    "switch_intermission": _switch,
    "intermission": _when_on(lambda _: Request()),
    "prices": _when_on(lambda _: Request()),
    "save_prices": _when_on(_prices),
    "adjust_funds": lambda *_: Request(form={"once": new_id(), "amount": 5, "note": "Pay"}),
    "give_part": lambda w, _: Request(form={"once": new_id(), "feat": w.feat_id}),
    "upgrades": lambda w, _: Request({"machine_id": _owners_machine(w)[1]}),
    "buy_upgrade": _on_machine(stat="attack", step=1, price=1000),
    "buy_part": _on_machine(**PART, price=1500),
    "fit_part": _on_machine(IntermissionDriver.buy_part, IntermissionDriver.take_out, **PART),
    "remove_part": _on_machine(IntermissionDriver.buy_part, **PART),
    "sell_machine": _when_on(_sale),
    "take_back_purchase": _purchase,
    "preview_funds": _when_on(
        lambda w: Request({"battle_id": w.finished_id}, form={"side": "blue"})
    ),
}
