"""Choosing a machine's paint and silhouette."""

import re
from dataclasses import replace

import pytest

from app.campaign.pilots.pilot import CampaignPilot
from app.formats.stat_blocks.writer import write_stat_block
from app.locales.language import Language
from app.rules.machines import Paint
from app.rules.pilots import Pilot
from app.store.repositories import PILOTS
from tests.battle_files import battle_file
from tests.drivers.forms import form_in
from tests.drivers.hangars import ZAKU


def block(name):
    return write_stat_block(replace(ZAKU, name=name, labels=()), Language.EN)


def side_view(page):
    return re.search(r'"paint-(\w+) pose-[^>]*machines.svg#(\w+)', page.text).groups()


def previewed(bay, text, form=()):
    page = bay.post("hangar/paste", {"once": "1", **dict(form), "text": text})
    return page, form_in(page)


def choosing(form, **looks):
    """The form after taps on the choices that are showing."""
    [field] = [name for name in form if name.endswith("-paint") and form[name] == [""]]
    return form | {field.replace("paint", key): value for key, value in looks.items()}


def saved_looks(bay, form):
    assert bay.post("hangar/paste", form | {"standing": "ours"}).is_redirect
    return [(each.sheet.paint, each.sheet.silhouette) for each in bay.machines.values()]


def test_a_player_paints_the_machine_that_their_pilot_flies_and_no_other(campaign, bay):
    mei, mine, other = campaign.join("Mei"), bay.park(), bay.park()
    bay.records.add(PILOTS, CampaignPilot(Pilot("Lin", 5, 5, 5, 5), owner=mei.id, machine=mine))
    player = mei.visitor()

    page = player.post(
        bay.at(f"machines/{mine}/paint"), data={"paint": "red"}, follow_redirects=True
    )
    refused = player.post(bay.at(f"machines/{other}/paint"), data={"paint": "red"})

    assert (side_view(page), refused.status_code) == (("red", "grunt"), 403)
    assert [each.sheet for each in bay.machines.values()] == [replace(ZAKU, paint="red"), ZAKU]
    assert 'name="paint"' in page.text
    assert 'name="paint"' not in player.get(bay.at(f"machines/{other}")).text


def test_the_gm_changes_a_silhouette_with_one_tap(bay):
    page = bay.post(
        f"machines/{bay.park()}/silhouette", {"silhouette": "tank"}, follow_redirects=True
    )
    assert side_view(page) == ("green", "tank")


@pytest.mark.parametrize("field", ["paint", "silhouette"])
def test_an_unknown_choice_is_refused(bay, field):
    machine, (_, form) = bay.park(), previewed(bay, block("Truck"))
    pasted = bay.post("hangar/paste", choosing(form, **{field: "plaid"}) | {"standing": "ours"})
    tapped = bay.post(f"machines/{machine}/{field}", {field: "plaid"})

    assert (pasted.status_code, tapped.status_code) == (422, 422)
    assert "choose one of these" in pasted.text
    assert [each.sheet for each in bay.machines.values()] == [ZAKU]


def test_the_preview_shows_its_guess_and_saves_only_what_was_chosen(bay):
    text = "\n\n".join(map(block, ["红色卡车", "炮台", "基地"]))
    page, form = previewed(bay, text)
    assert side_view(page) == ("red", "truck")

    page, form = previewed(bay, text, choosing(form, paint="blue") | {"choice-open": "choice-1"})
    assert side_view(page) == ("grey", "turret")

    looks = saved_looks(bay, choosing(form, silhouette="tank"))
    assert looks == [("blue", None), (None, "tank"), (None, None)]


def test_a_choice_does_not_pass_to_another_machine_pasted_in_its_place(bay):
    _, form = previewed(bay, block("Truck"))
    _, form = previewed(bay, block("Turret"), choosing(form, paint="blue"))
    assert saved_looks(bay, form) == [(None, None)]


def test_pasting_new_figures_keeps_the_paint(bay):
    bay.park(replace(ZAKU, paint=Paint.PINK))
    page, form = previewed(bay, block("Zaku II"))
    update = re.search(r'name="choice-0" value="(\w+:\d+)"', page.text)[1]
    assert saved_looks(bay, form | {"choice-0": update}) == [("pink", "grunt")]


def test_a_token_has_its_machines_paint_until_it_falls(campaign, player):
    pink = {"paint": "pink"}
    file = battle_file("A.bc", A={"machine": {"paint": "gold"}}, b={"machine": pink, "hp": 0})
    page = player.get(f"/b/{campaign.start(file)}").text
    assert set(re.findall(r"drawing paint-(\w+)", page)) == {"gold", "green"}


def test_only_the_file_of_side_views_may_have_inline_styles(bay):
    page = bay.get(f"machines/{bay.park()}")
    art = re.search(r'href="([^"#]*machines.svg)', page.text)[1]
    others = (art.replace("art/machines", "symbols"), art.replace("/art/", "/no/art/"))
    answers = [*map(bay.visitor.get, (art, *others)), page]
    allowed = ["unsafe-inline" in each.headers["content-security-policy"] for each in answers]
    assert allowed == [True, False, False, False]
