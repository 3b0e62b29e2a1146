"""The scenario editor, used as a GM would use it. Each step waits until it has been saved."""

import re

from playwright.sync_api import expect

TERRAINS = {"ground": ".", "water": "~", "blocked": "#", "sky": "^", "space": "*"}


class Editor:
    def __init__(self, seat):
        self.seat, self.page = seat, seat.page
        self.status = self.page.locator("#saving")
        self.findings = self.page.locator("#findings")

    @classmethod
    def new(cls, seat, campaign, title="", width=16, height=12, terrain="ground"):
        """From the Battles page to an empty map."""
        page, url = seat.page, campaign.server.url
        seat.context.request.post(f"{url}/seat/{campaign.gm.token}", max_redirects=0)
        page.goto(f"{url}/c/{campaign.id}/battles")
        page.get_by_role("link", name=seat.says("New scenario")).click()
        for field, value in {"title": title, "width": width, "height": height}.items():
            page.fill(f"#{field}", str(value))
        page.select_option("#terrain", TERRAINS[terrain])
        seat.button("Open the editor").click()
        return cls(seat).opened()

    def opened(self):
        expect(self.page.locator("#viewport.measured")).to_be_visible()
        return self

    def saved(self):
        self.seat.settle()
        expect(self.status).to_have_attribute("data-state", "saved")

    def press(self, selector):
        self.seat.press(self.page.locator(selector))

    def open_tab(self, name):
        self.press(f'[data-open="{name}"]')

    def trace(self, *cells):
        """Press on the first cell, pass through the others and let go, by mouse or by finger."""
        self.page.locator("#viewport").scroll_into_view_if_needed()
        box = self.page.locator("#layers").bounding_box()
        size = box["width"] / self.page.locator(".columns span").count()
        points = [(box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size) for x, y in cells]
        (self._by_finger if self.seat.touch else self._by_mouse)(points)

    def drag(self, *cells):
        self.trace(*cells)
        self.saved()

    def paint(self, tool, terrain, *cells):
        self.press(f'[data-tool="{tool}"]')
        self.press(f'[data-terrain="{TERRAINS[terrain]}"]')
        self.drag(*cells)

    def add(self, count, machine, *, pilot="grunt", side="red"):
        """`pilot` is "grunt", "stand-in" for a seat, or a pilot's id. The new units' ids."""
        self.open_tab("units")
        self.page.select_option("#new_machine", label=machine)
        self.page.select_option("#new_pilot", pilot)
        self.page.select_option("#new_side", side)
        self.page.fill("#count", str(count))
        self.seat.press(self.seat.button("Add to the map"))
        self.saved()
        return self.selected()

    def selected(self):
        return self.page.locator("#inspector [name=unit]").evaluate_all(
            "all => all.map(u => u.value)"
        )

    def select(self, first, *others):
        self.open_tab("units")
        self.press(f'li:has([data-toggle="{first}"]) button')
        for unit in others:
            self.press(f'[data-toggle="{unit}"]')

    def set(self, **fields):
        """Of the selected units, or of the open tab: by the fields' names."""
        for name, value in fields.items():
            field = self.page.locator(f"#{name}")
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(str(value))
                field.blur()
            self.saved()

    def place_of(self, unit):
        x, y = self.seat.token(unit).get_attribute("data-at").split(",")
        return int(x), int(y)

    def move(self, unit, to):
        self.press('[data-tool="select"]')
        self.select(unit)
        self.drag(self.place_of(unit), to)

    def lay_picture(self, data):
        self.open_tab("map")
        file = {"name": "map.png", "mimeType": "image/png", "buffer": data}
        self.page.set_input_files("#picture_file", file)
        expect(self.page.locator("#aligning")).to_be_visible()
        self.saved()

    def line_up(self):
        self.page.locator('a[href$="/line-up"]').click()
        expect(self.page.locator("#line-up")).to_be_visible()

    def start(self):
        """With the line-up that is offered. The battle's id."""
        if not self.page.url.endswith("/line-up"):
            self.line_up()
        self.seat.button("Start this battle").click()
        self.page.wait_for_url(re.compile(r"/b/\w+$"))
        self.seat.wait_for_socket()
        return self.page.url.rpartition("/")[2]

    def _by_mouse(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def _by_finger(self, points):
        screen = self.seat.context.new_cdp_session(self.page)
        for number, (x, y) in enumerate(points):
            kind = "touchMove" if number else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()
