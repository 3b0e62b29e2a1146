"""Replays and reports, as a browser fetches them."""

import html
import re


def frame(page, base, at, **query):
    return page.get(f"{base}/frame", params={"at": at, **query}).raise_for_status().json()


def mark(frame, name):
    return int(re.search(f'data-{name}="(\\d+)"', frame["html"])[1])


def every_frame(page, base, **query):
    last = mark(frame(page, base, 1, **query), "last")
    return [frame(page, base, at, **query) for at in range(1, last + 1)]


def places(frame):
    return dict(re.findall(r'data-unit="(\w+)" data-at="([\d,]+)"', frame["html"]))


def log_of(frame):
    log = frame["html"][frame["html"].index('<ol id="log"') :]
    return " ".join(html.unescape(re.sub("<[^>]*>", "", log)).split())


def shared(gm_page, battle):
    """The path of the link that the GM is shown."""
    sharing = gm_page.post(f"/b/{battle}/share", follow_redirects=True).raise_for_status()
    return re.search(r"/watch/\w+", sharing.text)[0]


def report(page, battle, format="qq", **options):
    answer = page.get(f"/b/{battle}/report/download", params={"format": format, **options})
    return answer.raise_for_status().text


def stored_picture(campaign, name, data):
    row = (f"{name}{campaign.id}", campaign.id, data)
    columns = "id, campaign_id, data, created_at"
    campaign.server.sql(f"INSERT INTO picture ({columns}) VALUES (?, ?, ?, datetime())", *row)
    return row[0]
