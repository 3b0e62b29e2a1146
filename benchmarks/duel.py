"""The battle scene: what it adds to the page's weight, and its frame rate on a slow processor."""

import json
from importlib.resources import files
from itertools import pairwise

from playwright.sync_api import Page, expect

from benchmarks.markdown import ms, print_table
from benchmarks.table import BYTES_LOADED
from scripts.stage import DESKTOP, PHONE, Json, Stage, open_battle, stage

SLOWDOWN = 4
PILOT = {"name": "Pilot", "melee": 5, "shooting": 20, "evasion": 5, "awakening": 5}

# The attacker's MP, its weapon, the target's HP, and the target's answer.
ATTACKS: dict[str, tuple[int, str, int, Json]] = {
    "a beam": (100, "Beam rifle", 9000, {"do": "shield"}),
    "a burst, countered": (100, "Head vulcans", 9000, {"do": "counter", "weapon": "gun"}),
    "a super strike that destroys": (200, "Beam rifle", 1, {"do": "evade"}),
}

# The time at which the scene is added to the page, and that of each frame until it has gone.
NOTE_THE_FRAMES = """() => {
    window.frameTimes = new Promise((resolve) => new MutationObserver((_, observer) => {
        if (!document.querySelector(".duel-overlay")) return;
        observer.disconnect();
        const times = [];
        (function note() {
            times.push(performance.now());
            if (document.querySelector(".duel-overlay")) requestAnimationFrame(note);
            else resolve(times);
        })();
    }).observe(document.querySelector("main"), { childList: true }));
}"""


def start_battle(table: Stage, mp: int = 100, hp: int = 9000) -> str:
    shipped = json.loads((files("app.content") / "machines.json").read_bytes())
    machines = {key: shipped[key] | {"hp": 9000} for key in ("gundam", "zaku")}
    units = [
        {"id": "a", "side": "blue", "machine": "gundam", "pilot": "p", "at": [2, 3], "mp": mp},
        {"id": "z", "side": "red", "machine": "zaku", "pilot": "p", "at": [4, 3], "hp": hp},
    ]
    file: Json = {"format": 1, "title": "Duel", "map": ["." * 12] * 8, "order": ["a", "z"]}
    return table.start(file | {"machines": machines, "pilots": {"p": PILOT}, "units": units})


def open_with_scenes(page: Page, battle: str) -> None:
    open_battle(page, battle)
    expect(page.locator("#scenes")).to_have_attribute("data-loaded", "")


def weigh(table: Stage, token: str) -> list[str]:
    """The page with scenes off is its first load, and whatever they add comes after it."""
    battle = start_battle(table)
    without, full = table.seat(token, PHONE), table.seat(token, PHONE, scenes=True)
    open_battle(without, battle)
    open_with_scenes(full, battle)
    sizes = []
    for page in without, full:
        page.wait_for_load_state("networkidle")
        sizes.append(page.evaluate(BYTES_LOADED) / 1000)
        page.close()
    return [f"{sizes[0]:.0f} KB", f"{sizes[1] - sizes[0]:.0f} KB"]


def time_a_scene(table: Stage, page: Page, attack: str) -> list[str]:
    mp, weapon, hp, answer = ATTACKS[attack]
    battle = start_battle(table, mp, hp)
    open_with_scenes(page, battle)
    table.command(battle, do="attack", unit="a", weapon=weapon, targets=["z"])
    expect(page.locator("#console")).to_have_attribute("data-step", "2")
    page.evaluate(NOTE_THE_FRAMES)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    table.command(battle, unit="z", **answer)
    times = page.evaluate("frameTimes")
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    gaps = [later - earlier for earlier, later in pairwise(times)]
    seconds = sum(gaps) / 1000
    return [f"{seconds:.1f} s", f"{len(gaps) / seconds:.0f}", ms(max(gaps))]


def main() -> None:
    with stage("Benchmark") as table:
        tokens = {"a player": table.join("Mei")["token"], "the GM": table.campaign["token"]}
        weights = [[who, *weigh(table, token)] for who, token in tokens.items()]
        print_table(["battle page of", "first load", "the scene's, after it"], *weights)
        rows = []
        for name, device in ("phone", PHONE), ("desktop", DESKTOP):
            page = table.seat(tokens["a player"], device, scenes=True)
            rows += [[name, attack, *time_a_scene(table, page, attack)] for attack in ATTACKS]
            page.close()
        print_table(["page", "scene", "lasts", "frames a second", "longest frame"], *rows)
