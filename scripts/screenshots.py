"""Remake the README's pictures from a real server.

python -m scripts.screenshots
"""

import json
import re
from importlib.resources import files
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import Page, expect

from app.content.scenarios import FIRST_SORTIE
from app.rules.pilots import Attribute
from scripts.filming import FREEZE_SCENES, film_scene
from scripts.stage import DESKTOP, PHONE, Json, Stage, open_battle, stage, tap

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FRAME_MS = 50
DUELLISTS = {"Anvil": "ace", "Kestrel": "rival"}
CREW = [
    ("Anvil", "gundam", (13, 8, 10, 5)),
    ("Falcon", "gm_sniper", (5, 13, 10, 5)),
    ("Swift", "gelgoog", (9, 9, 12, 5)),
    ("Comet", "guncannon", (7, 10, 10, 10)),
]


def skirmish(owners: dict[str, str]) -> Json:
    """The ready scenario, a little way in."""
    file: Json = json.loads(FIRST_SORTIE.read_text("utf-8"))
    del file["triggers"]
    file["units"] = [unit for unit in file["units"] if not unit.get("hidden")]
    changes: dict[str, Json] = {
        "anvil": {"hp": 236, "mp": 150, "at": [4, 4]},
        "falcon": {"hp": 610, "en": 44, "at": [6, 5]},
        "zaku2": {"hp": 150, "en": 36},
        "zaku3": {"hp": -32, "at": [9, 3]},
    }
    for unit in file["units"]:
        unit |= changes.get(unit["id"], {}) | {"owner": owners.get(unit["id"])}
    return file | {"order": ["swift", "zaku1", "anvil", "falcon", "zaku2", "comet", "zaku3"]}


def photograph_a_battle(table: Stage) -> None:
    first, second = table.join("Player 1"), table.join("Player 2")
    battle = table.start(skirmish({"anvil": first["id"], "falcon": second["id"]}))
    for side in "blue", "red":
        table.command(battle, do="side_orders", side=side, reaction="counter", cover="never")
    table.command(battle, do="move", unit="swift", to=[5, 1])
    table.command(battle, do="attack", unit="swift", weapon="gun", targets=["zaku1"])
    table.command(battle, do="end", unit="zaku1")
    table.command(battle, do="side_orders", side="blue", reaction="ask")
    table.say(table.campaign, "The second Zaku is trailing smoke.")
    table.say(second, "We want that one in one piece. Use mercy!")

    desktop = table.seat(first["token"], DESKTOP)
    phone = table.seat(first["token"], PHONE | {"device_scale_factor": 2}, "zh-CN")
    open_battle(desktop, battle)
    tap(desktop, 7, 4)
    tap(desktop, 8, 4)
    desktop.mouse.move(0, 0)
    desktop.screenshot(path=IMAGES / "battle.png")

    table.command(battle, do="move", unit="anvil", to=[7, 4])
    for unit in "anvil", "falcon":
        table.command(battle, do="end", unit=unit)
    table.command(battle, do="attack", unit="zaku2", weapon="hawk", targets=["anvil"])
    open_battle(phone, battle)
    expect(phone.get_by_role("radio")).to_have_count(3)
    phone.screenshot(path=IMAGES / "reaction.png")


def film_an_attack(table: Stage) -> None:
    """The dice are real, so it may take a few runs to get a good one."""
    shipped = json.loads((files("app.content") / "machines.json").read_bytes())
    machines = {"gundam": shipped["gundam"], "zaku": shipped["zaku"] | {"paint": "red"}}
    scores = {"melee": 16, "shooting": 12, "evasion": 5, "awakening": 5}
    pilots = {name: {"name": name, "face": face, **scores} for name, face in DUELLISTS.items()}
    units = [
        {"id": "a", "side": "blue", "machine": "gundam", "pilot": "Anvil", "at": [1, 1]},
        {"id": "z", "side": "red", "machine": "zaku", "pilot": "Kestrel", "at": [5, 1]},
    ]
    file = {"format": 1, "map": ["*" * 6] * 3, "machines": machines, "pilots": pilots}
    battle = table.start(file | {"units": units, "order": ["z", "a"]})
    page = table.seat(table.join("Player 1")["token"], DESKTOP, scenes=True)
    page.context.add_init_script(FREEZE_SCENES)
    open_battle(page, battle)
    expect(page.locator("#scenes")).to_have_attribute("data-loaded", "")
    table.command(battle, do="attack", unit="z", weapon="bazooka", targets=["a"])
    table.command(battle, do="counter", unit="a", weapon="Beam rifle")
    first, *rest = film_scene(page, FRAME_MS)
    first.save(IMAGES / "attack.webp", append_images=rest, duration=FRAME_MS, quality=55)


def send_form(page: Page, path: str, **fields: str | int) -> str:
    """The address to which the form leads."""
    form: dict[str, str | float | bool] = {"once": uuid4().hex, **fields}
    answer = page.request.post(path, form=form)
    assert answer.ok, f"{path} answered {answer.status}"
    return answer.url


def photograph_a_campaign(table: Stage) -> None:
    gm, home = table.seat(table.campaign["token"], DESKTOP), f"/c/{table.campaign['id']}"
    for number, (name, model, scores) in enumerate(CREW, start=1):
        send_form(gm, f"{home}/hangar/catalogue/{model}", standing="ours")
        machine = re.findall(r"/machines/(\w{16})", gm.request.get(f"{home}/hangar").text())[-1]
        member = table.join(f"Player {number}")
        player = table.seat(member["token"], PHONE)
        attributes = dict(zip(Attribute, scores, strict=True))
        send_form(player, f"{home}/pilots/new", name=name, machine=machine, **attributes)
        player.goto(home)
    table.say(member, ".r d20+5 to slip past the patrol")
    battle = send_form(gm, f"{home}/scenarios/stern-chase/line-up").rpartition("/")[2]
    view = table.command(battle, do="set", units=["carrier"], hp="-620")
    flown = [key for key, unit in view["units"].items() if unit["owner"]]
    leading = [*flown[:2], "carrier"]  # An enemy comes third, so that only the two are awaited.
    others = [key for key in view["order"] if key not in leading]
    if view["order"] != [*leading, *others]:
        table.command(battle, do="reorder", units=leading, before=others[0])

    gm.goto(home, wait_until="networkidle")
    gm.screenshot(path=IMAGES / "campaign.png")
    open_battle(gm, battle)
    expect(gm.locator(".dashboard table")).to_be_visible()
    gm.screenshot(path=IMAGES / "gm.png")


if __name__ == "__main__":
    for take_pictures in photograph_a_battle, film_an_attack, photograph_a_campaign:
        with stage("One Year War") as ready:
            take_pictures(ready)
