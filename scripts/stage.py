"""A throwaway server with a battle and browsers at it, for screenshots and benchmarks."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import httpx
from playwright.sync_api import Browser, Page, expect, sync_playwright

from scripts.chromium import FLAGS, WITHOUT_SCENES, find_chromium

Json = dict[str, Any]

DESKTOP: Json = {"viewport": {"width": 1440, "height": 900}}
PHONE: Json = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}


@dataclass
class Stage:
    browser: Browser
    http: httpx.Client
    campaign: Json

    def post(self, path: str, body: Json, token: str | None = None) -> Json:
        headers = {"Authorization": f"Bearer {token or self.campaign['token']}"}
        answer: Json = self.http.post(path, json=body, headers=headers).raise_for_status().json()
        return answer

    def join(self, name: str) -> Json:
        return self.post(f"/api/invites/{self.campaign['invite']}/join", {"name": name})

    def start(self, battle_file: Json) -> str:
        return str(self.post(f"/api/campaigns/{self.campaign['id']}/battles", battle_file)["id"])

    def command(self, battle: str, **command: object) -> Json:
        return self.post(f"/api/battles/{battle}/commands", {"id": uuid4().hex, **command})

    def say(self, member: Json, text: str) -> None:
        self.post(f"/api/campaigns/{self.campaign['id']}/chat", {"text": text}, member["token"])

    def seat(
        self, token: str, device: Json, locale: str = "en-US", *, scenes: bool = False
    ) -> Page:
        """A browser with an empty cache that holds this seat."""
        context = self.browser.new_context(
            base_url=str(self.http.base_url), locale=locale, **device
        )
        if not scenes:
            context.add_init_script(WITHOUT_SCENES)
        context.request.post(f"/seat/{token}")
        return context.new_page()


def open_battle(page: Page, battle: str) -> None:
    page.goto(f"/b/{battle}")
    settle(page)


def settle(page: Page) -> None:
    expect(page.locator('[data-pane="console"]:not(.picking)')).to_have_attribute(
        "aria-busy", "false"
    )


def tap(page: Page, x: int, y: int) -> None:
    layers = page.locator("#layers")
    box = layers.bounding_box()
    assert box
    cell = box["width"] / page.locator(".columns span").count()
    layers.click(position={"x": (x + 0.5) * cell, "y": (y + 0.5) * cell})
    settle(page)


@contextmanager
def stage(campaign: str) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        command = [sys.executable, "-m", "app", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            assert server.stdout
            try:
                links = (re.search(r"(http://\S+)/host/(\S+)", line) for line in server.stdout)
                address, host_key = next(filter(None, links)).groups()
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
                ready = Stage(browser, httpx.Client(base_url=address, trust_env=False), {})
                ready.campaign = ready.post("/api/campaigns", {"name": campaign}, host_key)
                yield ready
            finally:
                server.terminate()
