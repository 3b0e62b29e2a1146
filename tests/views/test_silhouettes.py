"""Which drawing and which colours a machine gets, and that all of them are drawn."""

import re
from dataclasses import replace

import pytest

from app.content.catalogue import shipped_machines
from app.resources import STATIC
from app.rules.machines import Environment, Machine, Paint, Size
from app.table.visibility.masks import masked_unit
from app.views.silhouettes import PAINTS, SILHOUETTES, paint_of, silhouette_of
from tests.boards import drawn

SHIPPED = shipped_machines()


def sheet(name="X-1", model="zaku", **changes):
    return replace(
        SHIPPED[model], **{"name": name, "labels": (), "silhouette": None, "paint": None} | changes
    )


def looks(machine: Machine):
    return silhouette_of(machine), paint_of(machine)


def masked(machine):
    return masked_unit(replace(drawn("A").units["A"], machine=machine)).machine


@pytest.mark.parametrize(
    ("name", "silhouette", "paint"),
    [
        ("补给卡车", "truck", "sand"),
        ("Supply Trucks", "truck", "sand"),
        ("防空炮台", "turret", "grey"),
        ("Base defence TURRET", "turret", "grey"),
        ("前线基地", "base", "grey"),
        ("坦克工厂", "base", "grey"),
        ("装甲车", "car", "olive"),
        ("六一式战车", "tank", "blue"),
        ("赤色扎古２", "grunt", "red"),
        ("粉红吉姆", "guard", "pink"),
        ("Ｒｅｄ Zaku2", "grunt", "red"),
        ("Enemy ace", "ace", "red"),
        ("Black Ace", "ace", "black"),
        ("Armored space carp", "grunt", "green"),
    ],
)
def test_a_name_suggests_a_drawing_and_colours(name, silhouette, paint):
    assert looks(sheet(name)) == (silhouette, paint)


@pytest.mark.parametrize("model", SHIPPED)
def test_a_shipped_machine_that_is_pasted_in_either_language_looks_as_it_did(model):
    shipped = SHIPPED[model]
    for name in (shipped.name, dict(shipped.labels)["zh"]):
        assert looks(sheet(name, model)) == (shipped.silhouette, shipped.paint)


@pytest.mark.parametrize(
    ("machine", "silhouette"),
    [
        (sheet(move=0), "turret"),
        (sheet(move=0, size=Size.LARGE), "base"),
        (sheet(move=0, weapons=()), "building"),
        (sheet(weapons=()), "truck"),
        (sheet(model="dopp"), "flyer"),
        (sheet(model="gundam", suited=(Environment.AIR,)), "hero"),
        (sheet(model="gogg"), "amphibious"),
        (sheet(model="gm_sniper"), "sniper"),
        (sheet("Ace of Spades", "musai"), "ship"),
        (sheet(labels=(("zh", "卡车"),)), "truck"),
        (sheet("Truck", silhouette="unknown"), "truck"),
    ],
)
def test_the_rest_of_the_sheet_decides_what_the_name_does_not(machine, silhouette):
    assert silhouette_of(machine) == silhouette


def test_a_choice_comes_before_any_guess():
    assert looks(sheet("Red truck", silhouette="pod", paint=Paint.BLUE)) == ("pod", "blue")


@pytest.mark.parametrize("silhouette", [None, "unknown"])
def test_a_masked_machines_looks_say_nothing_of_its_figures(silhouette):
    secrets = [sheet(move=0), sheet(model="dopp"), sheet(model="gogg"), sheet(model="gm_sniper")]
    seen = {looks(masked(replace(each, silhouette=silhouette))) for each in secrets}
    assert seen == {("grunt", "green")}


def test_a_masked_machine_keeps_the_looks_that_were_chosen_or_that_its_name_gives():
    assert looks(masked(sheet("红色卡车"))) == ("truck", "red")
    for name in SILHOUETTES:
        assert looks(masked(sheet(silhouette=name, paint=Paint.PINK))) == (name, "pink")


def test_every_silhouette_has_a_side_view_and_every_paint_its_colours():
    art = (STATIC / "art/machines.svg").read_text("utf-8")
    style = (STATIC / "css/machine-art.css").read_text("utf-8")
    assert set(re.findall(r'<symbol id="(\w+)"', art)) == set(SILHOUETTES)
    assert set(re.findall(r"\.drawn-(\w+)", style)) == set(SILHOUETTES)
    assert set(re.findall(r"\.paint-(\w+)", style)) == set(PAINTS) == set(Paint)


def test_every_part_of_a_side_view_is_drawn_once_and_used():
    art = (STATIC / "art/machines.svg").read_text("utf-8")
    parts = re.findall(r'<g id="([\w-]+)"', art)
    assert sorted(parts) == sorted(set(re.findall(r'href="#([\w-]+)"', art)))
    assert not set(parts) & set(SILHOUETTES)
