"""A long list comes a page at a time, and its pages together hold each entry once."""

import re
from dataclasses import replace
from html import unescape

import pytest

from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.content.catalogue import shipped_machines
from app.rules.board import CustomTerrain, Terrain
from app.rules.feats import Feat
from app.rules.pilots import Pilot
from app.store import members
from app.store.codes import new_id
from app.store.repositories import FEATS, HANGAR, JOURNAL, PILOTS, TERRAINS
from app.table.viewer import Role
from tests.battle_files import battle_file
from tests.drivers.debriefs import confirm
from tests.drivers.large_battles import large_battle
from tests.drivers.pilots import stored
from tests.servers import next_frame

NAMES = [f"Entry {number:03}" for number in range(130)]
ZAKU = shipped_machines()["zaku"]
LISTS = {
    "journal": (JOURNAL, lambda name, author: Note(author, name)),
    "pilots": (PILOTS, lambda name, _: CampaignPilot(Pilot(name))),
    "hangar": (HANGAR, lambda name, _: HangarMachine(replace(ZAKU, name=name, labels=()))),
    "feats": (FEATS, lambda name, _: Feat(name)),
    "terrains": (TERRAINS, lambda name, _: CustomTerrain(name, Terrain.GROUND)),
}


def names_in(html):
    without_choices = re.sub(
        r'<form id="(call|award)".*?</form>',
        "",
        html.partition("<main")[2] or html,
        flags=re.DOTALL,
    )
    return set(re.findall(r"Entry \d+", without_choices))


def all_pages(visitor, address, parameter="page"):
    """Follows the pager's links. Returns the names on each page."""
    pages, query = [], ""
    while True:
        html = visitor.get(address + query).raise_for_status().text
        pages.append(names_in(html))
        query = f"?{parameter}={len(pages) + 1}"
        if not re.search(rf'{re.escape(query)}[#"]', unescape(html)):
            return pages


def assert_paged(pages, names=NAMES):
    assert len(pages) > 1
    assert sorted(name for page in pages for name in page) == names


def fill(campaign, path, deleted=False):
    repository, value = LISTS[path]
    with stored(campaign) as session:
        gm = members.gm_of(session, campaign.id).id
        values = {new_id(): value(name, gm) for name in NAMES}
        repository.add_many(session, campaign.id, values)
        for key in values if deleted else ():
            repository.delete(session, campaign.id, key)
    return list(values)


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize("path", LISTS)
def test_records(campaign, path, deleted):
    fill(campaign, path, deleted)
    parameter = "deleted_page" if deleted else "page"
    assert_paged(all_pages(campaign.gm.visitor(), f"/c/{campaign.id}/{path}", parameter))


def test_a_players_pages_do_not_count_the_gms_notes(campaign):
    ann = campaign.join("Ann")
    with stored(campaign) as session:
        notes = {new_id(): Note(ann.id, name, gm_only=name != NAMES[0]) for name in NAMES}
        JOURNAL.add_many(session, campaign.id, notes)
    assert all_pages(ann.visitor(), f"/c/{campaign.id}/journal") == [{NAMES[0]}]
    assert names_in(ann.visitor().get(f"/c/{campaign.id}").text) == {NAMES[0]}


def test_battles_and_the_home_finds_an_old_unfinished_one(campaign):
    battles = [campaign.start(battle_file("Ab") | {"title": name}) for name in NAMES[:23]]
    gm, address = campaign.gm.visitor(), f"/c/{campaign.id}/battles"
    assert_paged(all_pages(gm, address, "unfinished_page"), NAMES[:23])
    for battle in battles[1:]:
        campaign.gm.do(battle, "finish", winner="blue")
    assert_paged([page - {NAMES[0]} for page in all_pages(gm, address)], NAMES[1:23])
    assert confirm(gm, battles[-1]).status_code == 303
    assert NAMES[0] in names_in(gm.get(f"/c/{campaign.id}").text)


@pytest.mark.parametrize("path", ["members", "pilots"])
def test_a_socket_pushes_the_page_that_is_open(campaign, path):
    if path == "pilots":
        fill(campaign, path)
    else:
        with stored(campaign) as session:
            for name in NAMES:
                members.add(session, new_id(), campaign.id, name, Role.PLAYER)
    gm = campaign.gm.visitor()
    pages = all_pages(gm, f"/c/{campaign.id}/{path}")
    assert_paged(pages)
    second = gm.get(f"/c/{campaign.id}/{path}?page=2").text
    with gm.socket(unescape(re.search(r'data-socket="([^"]+)"', second)[1])) as socket:
        assert names_in(next_frame(socket)["html"]) == pages[1]


def shown_units(html):
    return re.findall(r'data-show="(u\d+)"', html)


def test_a_large_battles_units(campaign):
    battle, units = large_battle(campaign)
    for member in campaign.gm, campaign.join("Ann"):
        pages = [member.visitor().get(f"/b/{battle}/roster?number={n}").text for n in (1, 2, 9)]
        first, second, past_the_end = map(shown_units, pages)
        assert (len(first), sorted(first + second), past_the_end) == (100, sorted(units), second)


def test_a_long_turn_order_follows_the_unit_that_acts(campaign):
    battle, units = large_battle(campaign)
    gm = campaign.gm.visitor()
    assert shown_units(gm.get(f"/b/{battle}").text.partition("</header>")[0]) == units[:60]
    with gm.socket(f"/c/{campaign.id}/socket?battle={battle}&after=1") as socket:
        next_frame(socket)
        campaign.gm.do(battle, "set_turn", units=units[:65], finished=True)
        assert shown_units(next_frame(socket)["html"]) == units[60:120]


def test_the_home_page_shows_a_large_battles_units_as_dots(campaign):
    _, units = large_battle(campaign)
    assert campaign.gm.visitor().get(f"/c/{campaign.id}").text.count("unit-dot") == len(units)


def test_a_line_up_lists_many_pilots_once(campaign):
    pilot = fill(campaign, "pilots")[7]
    fill(campaign, "hangar")
    address = f"/c/{campaign.id}/scenarios/first-sortie/line-up"
    html = campaign.gm.visitor().get(address, params={"who-1": pilot}).text
    assert html.count(NAMES[-1]) == 2  # the pilot and the machine
    assert f'value="{pilot}" selected' in html


def test_a_page_of_long_notes_is_drawn_whole(campaign):
    text = "**Odessa** <i> ![](picture:p1)\n" * 600
    with stored(campaign) as session:
        gm = members.gm_of(session, campaign.id).id
        JOURNAL.add_many(session, campaign.id, {new_id(): Note(gm, text) for _ in range(3)})
    html = campaign.gm.visitor().get(f"/c/{campaign.id}/journal").text
    assert html.count('<strong>Odessa</strong> &lt;i&gt; <img src="/pictures/p1"') == 1800


def test_a_restored_feat_is_shown_on_its_own_page(campaign):
    last, gm = fill(campaign, "feats")[-1], campaign.gm.visitor()
    shown = gm.post(f"/c/{campaign.id}/feats/{last}/restore", follow_redirects=True)
    assert NAMES[-1] in names_in(shown.text)


def test_a_page_past_the_end_is_the_last_and_one_before_the_start_is_refused(campaign):
    fill(campaign, "journal")
    gm, address = campaign.gm.visitor(), f"/c/{campaign.id}/journal"
    assert NAMES[0] in names_in(gm.get(address, params={"page": 10**30}).text)
    assert gm.get(address, params={"page": 0}).status_code == 422
