"""What is asked of every page, wherever it is served and whatever it shows."""

import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from app.locales.language import Language

READING = Path(__file__).with_name("reading.js").read_text("utf-8")
OLD_BROWSER = Path(__file__).with_name("old-browser.js").read_text("utf-8")
# Sent to the browser once, but run only after a page's own scripts, since it brings polyfills.
AXE_LOADER = f"window.loadAxe = () => {{ {AXE_SCRIPT}\n}};"
# What Chinese players write in Latin letters too.
LATIN = {
    *("AB", "AC", "CH", "DC", "EN", "GM", "HP", "MAP", "MP", "NPC", "QQ"),
    *("API", "BBCode", "CSV", "Excel", "HTML", "JSON", "MB", "Markdown", "Sortie", "XLSX"),
    *("GIF", "JPEG", "PNG", "WebP", "zip", "Ctrl", "Enter", "Esc", "Shift"),
    *("NapCat", "LLOneBot", "Lagrange", "WebSocket", "Token", "Discord", "Telegram", "English"),
    *("Page", "Up", "Down", "Home", "End"),
    *("NapCat", "LLOneBot", "Lagrange", "WebSocket", "Token", "Discord", "Telegram"),
}
# Addresses, files, commands and dice.
NOT_PROSE = re.compile(r"(?:http|ws://)\S+|[a-z]*\.[a-z]+|\dd\d\w+")


class Inspector:
    """Watches one seat. What it finds goes into the seat's faults."""

    def __init__(self, seat, site, name):
        self.seat, self.page, self.site, self.name = seat, seat.page, site, name
        self.fetched = set()
        self._refusal_due = False
        seat.context.add_init_script(AXE_LOADER)  # The debugger's scripts are not bound by the CSP.
        if seat.touch:
            seat.context.add_init_script(OLD_BROWSER)
        self.page.on("request", self._note_address)
        self.page.on("websocket", self._note_address)
        self.page.on("response", self._note_response)
        self.page.on("requestfailed", self._note_failure)

    def visit(self, path, name, status=200):
        self._refusal_due = status != 200
        assert self.page.goto(self.site + path).status == status, path
        if self.page.locator('[data-pane="console"][data-source]').count():
            self.seat.wait_for_socket()
        self.look(name)

    def press(self, selector, name, until=None):
        self.seat.press(self.page.locator(selector).locator("visible=true").first)
        if until:
            expect(self.page.locator(until).first).to_be_visible()
        self.page.wait_for_load_state()
        self.look(name)

    def be_refused(self, form, name):
        """Send the form as it stands, past the browser's own checks."""
        self._refusal_due = True
        with self.page.expect_navigation() as answer:
            self.page.locator(form).evaluate("form => HTMLFormElement.prototype.submit.call(form)")
        assert answer.value.status == 422, name
        self.look(f"refused-{name}")

    def open_tabs(self, name):
        """Each in turn, ending where it began."""
        tabs = self.page.locator("[data-open]:visible").all()
        for tab in tabs[1:]:
            self.seat.press(tab)
            self.look(f"{name}-{tab.get_attribute('data-open')}")
        if tabs:
            self.seat.press(tabs[0])

    def look(self, name):
        name = f"{self.name}-{name}"
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        self.seat.photograph(name, whole=True)
        read = self.page.evaluate(READING)
        faults = read["faults"]
        faults += [f"links to {each}" for each in read["addresses"] if not self._is_ours(each)]
        if self.seat.language is Language.ZH:
            faults += [f"says {text!r}" for text in read["texts"] if _has_english(text)]
        self.seat.faults += [f"{name}: {fault}" for fault in faults]

    def _is_ours(self, address):
        return re.sub("^ws", "http", address).startswith((f"{self.site}/", "data:", "blob:"))

    def _note_address(self, request):
        if not self._is_ours(request.url):
            self.seat.faults.append(f"asked for {request.url}")

    def _note_response(self, response):
        if response.status < 400:
            self.fetched.add((response.request.method, response.url.removeprefix(self.site)))
        elif not (self._refusal_due and response.request.is_navigation_request()):
            self.seat.faults.append(f"{response.status} for {response.url}")

    def _note_failure(self, request):
        if request.failure != "net::ERR_ABORTED":  # as any is when its page is left
            self.seat.faults.append(f"{request.failure} for {request.url}")


def _has_english(text):
    return bool(set(re.findall(r"[A-Za-z]{2,}", NOT_PROSE.sub("", text))) - LATIN)
