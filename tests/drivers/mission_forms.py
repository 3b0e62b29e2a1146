"""The mission's sentence forms, used through their addresses, in a scenario or in a battle."""

import html
import re

from app.store.codes import new_id


def words_in(markup, region):
    """The text of the form or the section with that id."""
    found = re.search(rf'<(form|section) id="{region}".*?</\1>', markup, re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", found[0])).split())


def offers_in(markup):
    """Each edit that the open form's lists and buttons can send, as an address and its values."""
    form = markup[markup.index('id="opened"') :]
    buttons = re.findall(r'data-sends="([^"]*)" value="([^"]*)"', form)
    offers = [(address, [html.unescape(value)]) for address, value in buttons]
    for address, options in re.findall(
        r'<select[^>]* name="([^"]*)"(.*?)</select>', form, re.DOTALL
    ):
        offers.append((address, list(map(html.unescape, re.findall('value="([^"]*)"', options)))))
    return [(address, values) for address, values in offers if values]


class BattleMissionDriver:
    """The GM at the page that edits a battle's mission."""

    def __init__(self, campaign, battle):
        self.visitor, self.address = campaign.gm.visitor(), f"/b/{battle}/mission"
        page = self.visitor.get(self.address).raise_for_status().text
        found = re.search(r'data-revision="(\d+)" data-draft="([^"]*)"', page)
        self.revision, self.draft = found[1], html.unescape(found[2])

    def send(self, do, **fields):
        form = {"do": do, "revision": self.revision, "draft": self.draft, "request": new_id()}
        return self.visitor.post(self.address, data=form | fields, headers={"HX-Request": "true"})

    def change(self, address, value=""):
        answer = self.send("mission", **{address: value})
        assert answer.is_success, answer.text
        self.draft = answer.json()["draft"]
        return answer.json()["html"]
