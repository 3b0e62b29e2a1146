"""How quickly one player's click shows in another's page, and how heavy the battle page is.

python -m benchmarks.table
"""

import json
import statistics

from playwright.sync_api import Page, expect

from app.content.scenarios import FIRST_SORTIE
from scripts.stage import DESKTOP, PHONE, Json, Stage, open_battle, settle, stage

WIDTH, HEIGHT, UNITS = 30, 20, 40
WARM_UP, CLICKS = 5, 100

# Both pages read this computer's clock. A change counts once it has been painted.
NOTE_THE_CLICK = """addEventListener("click", () => (window.clickedAt = Date.now()), true)"""
NOTE_THE_CHANGE = """() => {
    window.seen = new Promise((resolve) => document.addEventListener("pushed", () =>
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now()))), { once: true }));
}"""
BYTES_LOADED = """() => ["navigation", "resource"]
    .flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def crowded_battle(owner: str) -> Json:
    """Two ranks of Zakus four cells apart. The sides take turns, and one player has them all."""
    file: Json = json.loads(FIRST_SORTIE.read_text("utf-8"))
    file["map"] = ["~~~" + "." * (WIDTH - 5) + "#." for _ in range(HEIGHT)]
    file["machines"]["zaku"] |= {"hp": 9000, "en": 900}
    file["units"] = [
        {"id": f"u{n}", "side": ["blue", "red"][n % 2], "machine": "zaku", "owner": owner}
        | {"pilot": ["anvil", "grunt"][n % 2], "at": [12 + 4 * (n % 2), n // 2]}
        for n in range(UNITS)
    ]
    file["order"] = [unit["id"] for unit in file["units"]]
    return file


def tap(page: Page, x: int, y: int) -> None:
    box = page.locator("#layers").bounding_box()
    assert box
    cell = box["width"] / WIDTH
    page.locator("#layers").click(position={"x": (x + 0.5) * cell, "y": (y + 0.5) * cell})
    settle(page)


def time_a_turn(player: Page, watcher: Page, turn: int) -> float:
    """A move and an attack, answered by a standing order to counter, all rolled and saved."""
    red, row = turn % 2, turn % UNITS // 2
    shift = 1 - turn // UNITS % 2  # a step forward in one round, and back in the next
    tap(player, 16 - shift if red else 12 + shift, row)
    target = player.locator(f'[data-unit="u{(turn % UNITS) ^ 1}"]').get_attribute("data-at")
    tap(player, *map(int, str(target).split(",")))
    expect(player.locator(".outlook")).to_be_visible()
    watcher.evaluate(NOTE_THE_CHANGE)
    player.click("#confirm")
    delay = watcher.evaluate("seen") - player.evaluate("clickedAt")
    expect(player.locator("#console")).to_have_attribute(
        "data-spotlight-unit", f"u{(turn + 1) % UNITS}"
    )
    settle(player)
    expect(watcher.locator("#effects .effect")).to_have_count(0)
    return float(delay)


def measure(table: Stage) -> None:
    mei, dan = table.join("Mei"), table.join("Dan")
    battle = table.start(crowded_battle(mei["id"]))
    for side in "blue", "red":
        table.command(battle, do="side_orders", side=side, reaction="counter", cover="never")
    player, watcher = table.seat(mei["token"], DESKTOP), table.seat(dan["token"], PHONE)
    open_battle(player, battle)
    print(f"first load: {player.evaluate(BYTES_LOADED) / 1000:.0f} KB, headers included")
    open_battle(watcher, battle)
    player.evaluate(NOTE_THE_CLICK)
    delays = [time_a_turn(player, watcher, turn) for turn in range(WARM_UP + CLICKS)][WARM_UP:]
    median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"click to another page: median {median:.0f} ms, p95 {p95:.0f} ms, of {len(delays)}")


if __name__ == "__main__":
    with stage("Benchmark") as ready:
        measure(ready)
