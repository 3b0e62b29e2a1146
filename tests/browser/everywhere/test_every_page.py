"""Every page, on plain HTTP under another name, behind a proxy and under a sub-path."""

from contextlib import closing
from urllib.parse import urlsplit

import pytest

from app.locales.language import Language
from tests.browser.everywhere import tours
from tests.browser.everywhere.inspection import Inspector
from tests.browser.everywhere.proxy import Proxy
from tests.browser.everywhere.stock import Stock
from tests.browser.seats import DESKTOP, PHONE
from tests.web.guards.routes import ROUTES

# Files, redirects and parts of pages. Any other route that answers a GET must be on a tour.
NOT_PAGES = {
    *("health", "picture", "shared_picture", "scenario_file", "switch_language", "export_pack"),
    *("download_campaign", "download_hangar", "download_report", "import_so_far"),
    *("earlier_log", "earlier_chat", "battle_thumbnail", "claim_state", "since_last_visit"),
    *("average_damage", "preview_pilot", "replay_frame", "shared_frame", "study_so_far"),
}


@pytest.fixture
def proxy():
    with closing(Proxy()) as proxy:
        yield proxy


@pytest.fixture
def stock(proxy, start_server):
    server = start_server()
    stock = Stock(server)
    server.restart(public_url=proxy.url)
    proxy.server_port = server.port
    return stock


@pytest.mark.parametrize(
    ("device", "language"),
    [(PHONE, Language.ZH), (DESKTOP, Language.EN)],
    ids=["chinese-phone", "english-desktop"],
)
def test_every_page_fits_is_accessible_and_stays_under_its_address(
    proxy, stock, new_seat, device, language
):
    visited, faults = set(), []
    for name, tour in tours.ALL.items():
        inspector = Inspector(new_seat(device, language), proxy.url, name)
        tour(inspector, stock)
        inspector.page.close()
        visited |= {urlsplit(url).path for method, url in inspector.fetched if method == "GET"}
        faults += inspector.seat.faults
    assert not faults, "\n".join(faults)
    assert pages_not_among(visited) == set()


def pages_not_among(paths):
    routes = [route for key, route in ROUTES.items() if key.startswith("GET ")]
    reached = {next(r.name for r in routes if r.path_regex.match(path)) for path in paths}
    return {r.name for r in routes if not r.path.startswith("/api/")} - reached - NOT_PAGES
