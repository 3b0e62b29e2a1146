"""What a player feels on a slow phone through a tunnel: a tap, and a whole move and attack."""

import statistics

from playwright.sync_api import Page, expect

from benchmarks.delay import delayed
from benchmarks.markdown import print_table
from benchmarks.table import UNITS, crowded_battle, place_of, summary
from scripts.stage import PHONE, Json, settle, stage

ROUND_TRIP_MS, SLOWDOWN = 200, 4
WARM_UP, TURNS = 2, 32
PAUSE_MS = 1500  # The last turn's effects end, and the new turn's buttons unlock.

DEFINE_PAINTED = """() => {
    window.painted = () => new Promise((resolve) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
    }));
}"""
WATCH_A_TAP = """() => {
    window.took = new Promise((resolve) => (document.onclick = ({ timeStamp: start }) => {
        document.body.append(".");
        painted().then((end) => resolve(end - start));
    }));
}"""
# Confirms as soon as the forecast is painted, so the time is the page's and none is the player's.
WATCH_A_TURN = """() => {
    const next = (type) => new Promise((resolve) => {
        document.addEventListener(type, resolve, { once: true });
    });
    const taps = [];
    const noteTap = ({ timeStamp: start }) => {
        const handled = performance.now();
        const mark = document.querySelector(taps.length ? ".preview.tapped" : ".preview.ghost");
        taps.push(painted().then((end) => ({ start, handled, end, marked: mark !== null })));
    };
    document.getElementById("layers").addEventListener("click", noteTap);
    performance.clearResourceTimings();
    window.turn = (async () => {
        while (!document.querySelector(".forecast")) await next("console");
        await painted();
        document.getElementById("layers").removeEventListener("click", noteTap);
        document.getElementById("confirm").click();
        await next("pushed");
        const [end] = await Promise.all([painted(), next("console")]);
        return { taps: await Promise.all(taps), end, nextConsole: await painted() };
    })();
}"""
REQUESTS = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => /[/](console[?]|commands$)/.test(name))
    .map(({ startTime, responseEnd }) => [startTime, responseEnd])"""
CENTRE = """(token) => token.scrollIntoView({ block: "center", inline: "center" })"""


def round_trips(turn: Json) -> int:
    """The requests that the player waited for, one after another. Those that overlap count once.

    Nobody waited for one that was answered between the taps.
    """
    count, free_at = 0, 0.0
    for start, end in sorted(turn["requests"], key=lambda request: request[1]):
        if start >= free_at and end > turn["taps"][-1]["handled"]:
            count, free_at = count + 1, end
    return count


def slow_down(page: Page) -> None:
    page.evaluate(DEFINE_PAINTED)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})


def tap_an_empty_page(page: Page) -> float:
    """The least that any page could take. Playwright stamps a tap, and then waits for a frame."""
    page.evaluate(WATCH_A_TAP)
    page.wait_for_timeout(PAUSE_MS / 4)
    page.touchscreen.tap(100, 100)
    return float(page.evaluate("took"))


def play_a_turn(page: Page, unit: int) -> Json:
    page.locator(f'#tokens [data-unit="u{unit}"]').evaluate(CENTRE)
    page.wait_for_timeout(PAUSE_MS)
    x, y = place_of(page, unit)
    cells = (x + {12: 1, 13: -1, 15: 1, 16: -1}[x], y), place_of(page, unit ^ 1)
    box = page.locator("#layers").bounding_box()
    assert box
    size = box["width"] / page.locator(".columns span").count()
    page.evaluate(WATCH_A_TURN)
    for column, row in cells:
        page.touchscreen.tap(box["x"] + (column + 0.5) * size, box["y"] + (row + 0.5) * size)
    turn: Json = page.evaluate("turn")
    assert [tap["marked"] for tap in turn["taps"]] == [True, True]
    next_up = f"u{(unit + 1) % UNITS}"
    expect(page.locator("#console")).to_have_attribute("data-spotlight-unit", next_up)
    settle(page)
    return turn | {"requests": page.evaluate(REQUESTS)}


def print_turns(turns: list[Json], empty_taps: list[float]) -> None:
    def paint(tap: int) -> list[str]:
        return summary([turn["taps"][tap]["end"] - turn["taps"][tap]["start"] for turn in turns])

    def until(moment: str) -> list[str]:
        return summary([turn[moment] - turn["taps"][0]["start"] for turn in turns])

    print_table(
        ["until it is painted", "median", "p95"],
        ["a tap on a cell", *paint(0)],
        ["a tap on a target", *paint(1)],
        ["a tap on an empty page, for comparison", *summary(empty_taps)],
        ["move and attack, from the first tap", *until("end")],
        ["and the next turn's console", *until("nextConsole")],
    )
    counts = {
        "round trips waited for": [round_trips(turn) for turn in turns],
        "requests": [len(turn["requests"]) for turn in turns],
    }
    print_table(
        ["move and attack", "median", "most"],
        *([name, f"{statistics.median(each):g}", str(max(each))] for name, each in counts.items()),
    )


def main(turns: int = TURNS) -> None:
    with stage("Benchmark") as table:
        mei = table.join("Mei")
        battle = table.start(crowded_battle(mei["id"]))
        for side in "blue", "red":
            table.command(battle, do="side_orders", side=side, reaction="counter", cover="never")
        assert table.http.base_url.port
        with delayed(table.http.base_url.port, ROUND_TRIP_MS) as address:
            page = table.seat(mei["token"], PHONE)
            page.goto(f"{address}/b/{battle}")
            settle(page)
            slow_down(page)
            played = [play_a_turn(page, turn % UNITS) for turn in range(turns)]
            page.close()
        empty = table.browser.new_page(**PHONE)
        empty.set_content('<meta name="viewport" content="width=device-width">')
        slow_down(empty)
        empty_taps = [tap_an_empty_page(empty) for _ in range(turns)]
        print_turns(played[WARM_UP:], empty_taps[WARM_UP:])
