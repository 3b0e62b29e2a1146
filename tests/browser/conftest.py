from dataclasses import dataclass

import pytest
from playwright.sync_api import expect, sync_playwright

from app.locales.language import Language
from scripts.chromium import FLAGS, find_chromium
from tests.battle_files import battle_file
from tests.browser.seats import DESKTOP, PHONE, Seat
from tests.browser.tabs import Tabs
from tests.servers import Member

# A name other than localhost, to be played on as plain HTTP without leaving this computer.
ANOTHER_NAME = "--host-resolver-rules=MAP table.test 127.0.0.1"
# No page is open for long enough to repay optimising its scripts, or a process for each service.
CHEAPER = [
    "--js-flags=--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=32",
    "--in-process-gpu",
    "--num-raster-threads=1",
]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running on this thread, which other tests cannot share."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*FLAGS, *CHEAPER, ANOTHER_NAME]
        )
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def new_seat(tabs, server):
    seats = []

    def new(device=DESKTOP, language=Language.EN, **options):
        seats.append(Seat(tabs, device, language, **options))
        return seats[-1]

    yield new
    tabs.take_back_all(server.url)
    assert [fault for seat in seats for fault in seat.faults] == []


@dataclass
class Game:
    """A player in a browser who owns the blue units, and a GM at the API who plays the red."""

    id: str
    gm: Member
    member: Member
    player: Seat

    def gm_does(self, do, **fields):
        view = self.gm.do(self.id, do, **fields)
        self.player.catch_up(view["step"])
        return view

    @property
    def view(self):
        return self.gm.view(self.id)

    def unit(self, unit):
        return self.view["units"][unit]

    def logged(self, kind):
        return [event for event in self.gm.log(self.id) if event["kind"] == kind]


@pytest.fixture
def game_on(campaign, new_seat):
    def start(seat, picture, **specs):
        member = campaign.join("Mei")
        file = battle_file(picture, **specs)
        for unit in file["units"]:
            unit.setdefault("owner", member.id if unit["side"] == "blue" else None)
        battle = campaign.start(file)
        return Game(battle, campaign.gm, member, seat.sit(member, battle))

    return start


@pytest.fixture
def game(game_on, new_seat):
    """On a Chinese phone, as most people play."""
    return lambda picture, **specs: game_on(new_seat(PHONE, Language.ZH), picture, **specs)


@pytest.fixture
def desktop_game(game_on, new_seat):
    return lambda picture, **specs: game_on(new_seat(), picture, **specs)
