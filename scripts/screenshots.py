"""Remake the README's pictures from a real server.

python -m scripts.screenshots
"""

import json
from pathlib import Path

from playwright.sync_api import expect

from app.content.scenarios import FIRST_SORTIE
from scripts.stage import DESKTOP, PHONE, Json, Stage, open_battle, stage, tap

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def skirmish(owners: dict[str, str]) -> Json:
    """The ready scenario, a little way in."""
    file: Json = json.loads(FIRST_SORTIE.read_text("utf-8"))
    changes: dict[str, Json] = {
        "anvil": {"hp": 236, "mp": 150, "at": [4, 4]},
        "falcon": {"hp": 610, "en": 44, "at": [6, 5]},
        "zaku2": {"hp": 150, "en": 36},
        "zaku3": {"hp": -32, "at": [9, 3]},
    }
    for unit in file["units"]:
        unit |= changes.get(unit["id"], {}) | {"owner": owners.get(unit["id"])}
    return file | {"order": ["swift", "zaku1", "anvil", "falcon", "zaku2", "comet", "zaku3"]}


def photograph(table: Stage) -> None:
    first, second = table.join("Player 1"), table.join("Player 2")
    battle = table.start(skirmish({"anvil": first["id"], "falcon": second["id"]}))
    for side in "blue", "red":
        table.command(battle, do="side_orders", side=side, reaction="counter", cover="never")
    table.command(battle, do="move", unit="swift", to=[5, 1])
    table.command(battle, do="attack", unit="swift", weapon="gun", targets=["zaku1"])
    table.command(battle, do="end", unit="zaku1")
    table.command(battle, do="side_orders", side="blue", reaction="ask")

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


if __name__ == "__main__":
    with stage("One Year War") as ready:
        photograph(ready)
