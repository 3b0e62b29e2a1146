"""One person's browser, used as they would use it."""

import os
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.locales.language import Language, Message

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
SHORTEST = {"width": 360, "height": 640}
LOCALES = {Language.EN: "en-US", Language.ZH: "zh-CN"}

# For a test whose page is laid out or operated differently on the two.
on_both_devices = pytest.mark.parametrize(
    "device", [(DESKTOP, Language.EN), (PHONE, Language.ZH)], ids=["desktop", "phone"]
)


class Seat:
    def __init__(self, tabs, device, language, scenes=False, **options):
        self.language = language
        self.touch = device is PHONE
        tab = tabs.take(scenes, locale=LOCALES[language], **device, **options)
        self.context, self.page, self.faults = tab.context, tab.page, tab.faults
        self._committed_at = 0
        self.console = self.page.locator("#console")
        self.gold = self.page.locator("#confirm")
        self.log = self.page.locator("#log")

    def visit(self, member, path):
        self.context.request.post(f"{member.server.url}/seat/{member.token}", max_redirects=0)
        self.page.goto(member.server.url + path)
        return self

    def sit(self, member, battle):
        self.visit(member, f"/b/{battle}").wait_for_socket()
        return self

    def wait_for_socket(self):
        """The server's first frame brings the console, or is answered by a request for it."""
        expect(self.page.locator('[data-pane="console"]')).to_have_attribute("aria-busy", "false")

    def says(self, english, **figures):
        return Message(english, **figures).say(self.language)

    def button(self, english, **figures):
        name = re.compile(rf"^\s*{re.escape(self.says(english, **figures))}")
        return self.page.get_by_role("button", name=name)

    def follow(self, english, **figures):
        self.press(self.page.get_by_role("link", name=self.says(english, **figures), exact=True))

    def press(self, control, **options):
        control.tap(**options) if self.touch else control.click(**options)
        self.settle()

    def settle(self):
        expect(self.page.locator('.picking, [aria-busy="true"]')).to_have_count(0)

    def tap(self, x, y):
        self.tap_without_waiting(x, y)
        self.settle()

    def tap_without_waiting(self, x, y):
        layers = self.page.locator("#layers")
        size = layers.bounding_box()["width"] / self.page.locator(".columns span").count()
        press = layers.tap if self.touch else layers.click
        press(position={"x": (x + 0.5) * size, "y": (y + 0.5) * size})

    def choose(self, role, english, **figures):
        name = re.compile(rf"^\s*{re.escape(self.says(english, **figures))}(\s|$)")
        self.press(self.console.get_by_role(role, name=name))

    def weapon(self, name):
        return self.console.locator("button.weapon").filter(has_text=name)

    def open_drawer(self, name):
        """A desktop shows what a phone keeps in its drawers."""
        button = self.page.locator(f'#open-{name}[aria-expanded="false"]')
        if button.is_visible():
            self.press(button)

    def pick_weapon(self, name):
        self.open_drawer("weapons")
        self.press(self.weapon(name))

    def commit(self, button=None):
        """Press the gold button, or another that sends commands, and see the step arrive."""
        before = self.step
        # Two taps in one place, this close together, would count as a double tap.
        time.sleep(max(0, self._committed_at + 0.5 - time.monotonic()) if self.touch else 0)
        self.press(button or self.gold)
        self._committed_at = time.monotonic()
        expect(self.console).not_to_have_attribute("data-step", str(before))
        self.catch_up(self.step)

    def end_turn(self):
        self.commit(self.page.locator("#other-way-out"))

    def open_tab(self, name):
        tab = self.page.locator(f'[data-open="{name}"]')
        if self.touch and name != "console" and not tab.is_visible():
            self.press(self.page.locator("#to-chat"))  # During a decision, this brings the tabs.
        if tab.is_visible():
            self.press(tab)
        return self.page.locator(f'[data-pane="{name}"]')

    @property
    def step(self):
        return int(self.console.get_attribute("data-step"))

    def catch_up(self, step):
        expect(self.page.locator("#table")).to_have_attribute("data-step", str(step))
        expect(self.console).to_have_attribute("data-step", str(step))
        self.settle()

    def token(self, unit):
        return self.page.locator(f'#tokens [data-unit="{unit}"]')

    def lit_cells(self):
        cells = self.page.locator("#under .tile").evaluate_all(
            "all => all.map(t => t.dataset.cell)"
        )
        return {cell_of(text) for text in cells}

    def photograph(self, name, whole=False):
        """Set SORTIE_SCREENSHOTS to a folder to look at what the tests see."""
        if folder := os.environ.get("SORTIE_SCREENSHOTS"):
            device = "phone" if self.touch else "desktop"
            file = Path(folder) / f"{name}-{device}-{self.language}.png"
            self.page.screenshot(path=file, full_page=whole)
        wider = self.page.evaluate("document.documentElement.scrollWidth - innerWidth")
        assert wider <= 0, f"{name} scrolls sideways"


def middle_of(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def cell_of(text):
    x, y = text.split(",")
    return int(x), int(y)
