"""The GM's controls on the battle page."""

from playwright.sync_api import expect


class Dashboard:
    def __init__(self, seat):
        self.seat = seat
        self.page = seat.page
        self.dialog = seat.page.locator("#dialog")

    def steps(self, action):
        """Do what sends a command, and see its step arrive everywhere."""
        table = self.page.locator("#table")
        before = table.get_attribute("data-step")
        action()
        expect(table).not_to_have_attribute("data-step", before)
        self.seat.catch_up(table.get_attribute("data-step"))
        expect(self.page.locator(".htmx-request")).to_have_count(0)

    def row(self, unit):
        return self.seat.open_tab("roster").locator(f'tr[data-unit="{unit}"]')

    def type_over(self, unit, figure, typed):
        field = self.row(unit).locator(f'[data-figure="{figure}"]')
        field.fill(typed)
        self.steps(lambda: field.press("Enter"))

    def select(self, *units):
        expect(self.row(units[0])).to_be_visible()
        if (clear := self.page.locator('#several [type="reset"]')).is_visible():
            clear.click()
        for unit in units:
            self.row(unit).locator("[data-select]").check()

    def choose(self, menu, english, **figures):
        menu, label = self.page.locator(f"#menu-{menu}"), self.seat.says(english, **figures)
        self.steps(lambda: menu.select_option(label=label))

    def press(self, english, within="#table", **figures):
        name = self.seat.says(english, **figures)
        return self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()

    def do(self, english, within="#table", **figures):
        self.steps(lambda: self.press(english, within, **figures))

    def tap(self, x, y):
        self.steps(lambda: self.seat.tap(x, y))
