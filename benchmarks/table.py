"""How quickly one player's click shows in another's page, and how heavy the page is."""

import json
import statistics
from collections.abc import Sequence
from itertools import count

from playwright.sync_api import Page, expect

from app.content.scenarios import FIRST_SORTIE
from benchmarks.markdown import ms, print_table
from scripts.stage import DESKTOP, PHONE, Json, Stage, open_battle, settle, stage, tap

WIDTH, HEIGHT, UNITS = 30, 20, 40
WARM_UP, CLICKS = 3, 63
PAUSE_MS = 200  # Nobody confirms in the instant that the plan is drawn.

# Both pages read this computer's clock.
NOTE_THE_CLICK = """addEventListener("click", () => (window.clickedAt = Date.now()), true)"""
NOTE_THE_CHANGE = """() => {
    window.seen = new Promise((resolve) => document.addEventListener("pushed", () => {
        const changed = Date.now();
        requestAnimationFrame(() => setTimeout(() => resolve([changed, Date.now()])));
    }, { once: true }));
}"""
BYTES_LOADED = """() => ["navigation", "resource"]
    .flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def crowded_battle(owner: str) -> Json:
    """Two ranks of Zakus four cells apart. The sides take turns, and one player has them all."""
    file: Json = json.loads(FIRST_SORTIE.read_text("utf-8"))
    del file["objectives"], file["triggers"]
    file["map"] = ["~~~" + "." * (WIDTH - 5) + "#." for _ in range(HEIGHT)]
    file["machines"]["zaku"] |= {"hp": 9000, "en": 900}
    file["units"] = [
        {"id": f"u{n}", "side": ["blue", "red"][n % 2], "machine": "zaku", "owner": owner}
        | {"pilot": ["anvil", "grunt"][n % 2], "at": [12 + 4 * (n % 2), n // 2]}
        for n in range(UNITS)
    ]
    file["order"] = [unit["id"] for unit in file["units"]]
    return file


def time_a_turn(player: Page, watcher: Page, turn: int, *, attack: bool) -> list[float]:
    """Milliseconds from the click until the other page has changed, and until it has painted."""
    unit = turn % UNITS
    x, y = place_of(player, unit)
    tap(player, x + {12: 1, 13: -1, 15: 1, 16: -1}[x], y)
    if attack:
        tap(player, *place_of(player, unit ^ 1))
        expect(player.locator(".forecast")).to_be_visible()
    watcher.evaluate(NOTE_THE_CHANGE)
    player.wait_for_timeout(PAUSE_MS)
    player.click("#confirm" if attack else "#other-way-out")
    seen, clicked = watcher.evaluate("seen"), player.evaluate("clickedAt")
    next_up = f"u{(unit + 1) % UNITS}"
    expect(player.locator("#console")).to_have_attribute("data-spotlight-unit", next_up)
    settle(player)
    expect(watcher.locator("#effects .effect")).to_have_count(0)
    return [state - clicked for state in seen]


def place_of(page: Page, unit: int) -> tuple[int, int]:
    x, y = str(page.locator(f'[data-unit="u{unit}"]').get_attribute("data-at")).split(",")
    return int(x), int(y)


def summary(delays: Sequence[float]) -> list[str]:
    return [ms(statistics.median(delays)), ms(statistics.quantiles(delays, n=20)[-1])]


def measure(table: Stage) -> None:
    mei, dan = table.join("Mei"), table.join("Dan")
    battle = table.start(crowded_battle(mei["id"]))
    for side in "blue", "red":
        table.command(battle, do="side_orders", side=side, reaction="counter", cover="never")
    player, watcher = table.seat(mei["token"], DESKTOP), table.seat(dan["token"], PHONE)
    open_battle(player, battle)
    first_load = f"{player.evaluate(BYTES_LOADED) / 1000:.0f} KB"
    open_battle(watcher, battle)
    player.evaluate(NOTE_THE_CLICK)
    turns, rows = count(), []
    for title, attack in ("move", False), ("move, attack and counter", True):
        timed = [time_a_turn(player, watcher, next(turns), attack=attack) for _ in range(CLICKS)]
        changed, painted = zip(*timed[WARM_UP:], strict=True)
        rows.append([title, *summary(changed), *summary(painted)])
    print_table(["click", "changed: median", "p95", "painted: median", "p95"], *rows)
    print_table(["the battle page's first load"], [first_load])


def main() -> None:
    with stage("Benchmark") as ready:
        measure(ready)


if __name__ == "__main__":
    main()
