"""Every page of a campaign that its links lead to."""

import re
from html import unescape


def crawl(visitor, campaign):
    """The text of each, by its path."""
    pages, waiting = {}, [f"/c/{campaign}"]
    for path in waiting:
        answer = visitor.get(path, follow_redirects=True)
        assert answer.status_code == 200, path
        if answer.headers["content-type"].startswith("text/html"):
            pages[path] = answer.text
            links = re.findall(r'(?:href|src|hx-get)="(/(?:b|c|pictures)/[^"#?]*)["#]', answer.text)
            waiting += [link for link in dict.fromkeys(map(unescape, links)) if link not in waiting]
    return pages
