"""A note's Markdown as HTML. Users' HTML stays text, and no picture comes from elsewhere."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:  # It is imported on first use, so that the server starts sooner.
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_OWN_PICTURE = re.compile("picture:([a-z0-9]{1,64})")
_ALLOWED_ADDRESS = re.compile("(https?://|mailto:|picture:)", re.IGNORECASE)


def picture_markdown(picture: str) -> str:
    return f"![](picture:{picture})"


def as_html(text: str, picture_address: Callable[[str], str]) -> Markup:
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The page has its own h1, and a screen reader expects no level to be skipped.
            token.attrs, token.tag = {"class": token.tag} if token.nesting > 0 else {}, "h2"
        elif token.type in ("th_open", "td_open"):
            token.attrs = {}  # Alignment is an inline style, which the CSP refuses.
        elif token.children:
            token.children = [_safe(child, picture_address) for child in token.children]
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def all_as_html(texts: Iterable[str], pictures: str) -> list[Markup]:
    """A picture's address is `pictures` and then its id."""
    return [as_html(text, lambda key: pictures + key) for text in texts]


def as_plain_text(text: str) -> str:
    return "\n".join(filter(None, map(_words, _parser().parse(text))))


def _words(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return "".join(map(_words, token.children)) if token.children else token.content


def _safe(token: "Token", picture_address: Callable[[str], str]) -> "Token":
    """A picture that is not the campaign's own is left as the text that was typed."""
    if token.type == "link_open":
        token.attrSet("rel", "noopener noreferrer nofollow")
    elif token.type == "image":
        source = str(token.attrGet("src"))
        if own := _OWN_PICTURE.fullmatch(source):
            token.attrs |= {"src": picture_address(own[1]), "loading": "lazy"}
        else:
            token = token.copy(type="text", content=f"![{token.content}]({source})", children=None)
    return token


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # The disabled rules would change plain notes: indents, underlines, "&amp;" and "[Name]: words".
    parser.enable(["table", "strikethrough"]).disable(["code", "lheading", "entity", "reference"])
    parser.validateLink = lambda url: bool(_ALLOWED_ADDRESS.match(url))  # type: ignore[method-assign]
    return parser
