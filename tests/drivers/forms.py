"""What a browser would send for a form that has not been touched."""

from html.parser import HTMLParser


class _Form(HTMLParser):
    def __init__(self, html, form_id):
        super().__init__()
        self.values, self._id, self._inside, self._select, self._area = {}, form_id, False, "", ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._inside = self._id in (None, given.get("id"))
        elif tag == "template":
            self._inside, self._around_template = False, self._inside
        elif not self._inside or "disabled" in given:
            return
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("checkbox", "radio", "file") or "checked" in given)
        ):
            self.values.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = [given["value"]]
        elif tag == "textarea":
            self._area = given["name"]

    def handle_endtag(self, tag):
        if tag == "template":
            self._inside = self._around_template
        elif tag == "form":
            self._inside = False

    def handle_data(self, data):
        if self._area:
            self.values[self._area], self._area = [data.removeprefix("\n")], ""


def form_in(response, form_id=None):
    """Without an id, every form of the page together."""
    return _Form(response.text, form_id).values
