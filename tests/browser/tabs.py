"""Browser tabs that are emptied and used again, since a new one more than doubles a page's cost.

A tab has a context to itself. It keeps its process and its cached static files, and nothing else.
"""

import re
from collections import defaultdict

from scripts.chromium import WITHOUT_SCENES

# Methods of a page, a context or a clock whose effect outlasts the document.
LASTING = re.compile(
    r"on|once|(route|emulate|expose|grant|new)(_\w+)?|add_(init_script|locator_handler)"
    r"|set_(?!checked|input_files)\w+|install|pause_at|fast_forward|run_for"
)


class Tab:
    def __init__(self, browser, scenes, options):
        self.context = browser.new_context(**options)
        if not scenes:
            self.context.add_init_script(WITHOUT_SCENES)
        self.page = self.context.new_page()
        self.page.set_default_timeout(15_000)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_violation)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self._touch, self._altered = options.get("has_touch"), False
        for part in self.page, self.context, self.context.clock:
            for name in filter(LASTING.fullmatch, dir(part)):
                setattr(part, name, self._altering(getattr(part, name)))

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _altering(self, method):
        def call(*arguments, **options):
            self._altered = True
            return method(*arguments, **options)

        return call

    def can_be_emptied(self, site):
        alone = self.context.pages == [self.page]
        return alone and not self._altered and self.page.url.startswith(f"{site}/")

    def empty(self, site):
        self.page.goto(f"{site}/healthz")  # A page may store something as it is left.
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        if not self._touch:
            self.page.mouse.move(0, 0)
        self.faults = []


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._spare, self._taken = defaultdict(list), []

    def take(self, scenes, **options):
        spare = self._spare[repr((scenes, options))]
        tab = spare.pop() if spare else Tab(self._browser, scenes, options)
        self._taken.append((tab, spare))
        return tab

    def take_back_all(self, site):
        """A tab that the test has altered, or left on another site, is closed."""
        taken, self._taken = self._taken, []
        for tab, spare in taken:
            if tab.can_be_emptied(site):
                tab.empty(site)
                spare.append(tab)
            else:
                tab.context.close()
