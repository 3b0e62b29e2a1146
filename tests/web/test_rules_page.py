import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from app.resources import TEMPLATES

RULES_IN_SECTION = {1: 7, 2: 5, 3: 5, 4: 4, 5: 15, 6: 4, 7: 4, 8: 5, 11: 5}
ANCHORS = [
    f"rule-{section}-{rule}"
    for section, rules in RULES_IN_SECTION.items()
    for rule in range(1, rules + 1)
]
WHOLLY_THE_AUTHORS = {"rule-1-1", "rule-1-2", "rule-1-3", "rule-1-5", "rule-5-3", "rule-7-1"}
WHOLLY_OURS = {
    *("rule-1-6", "rule-4-2", "rule-4-3", "rule-5-9"),
    *("rule-6-3", "rule-6-4", "rule-8-3", "rule-8-4"),
    *(anchor for anchor in ANCHORS if anchor.startswith("rule-11-")),
}


class Page(HTMLParser):
    """The text under each rule's heading: the author's, and ruling by ruling."""

    def __init__(self, html):
        super().__init__()
        self.html = html
        self.ids = []
        self.authors = defaultdict(str)
        self.rulings = defaultdict(list)
        self._open = []
        self.feed(html[html.index("<main") : html.index("</main>")])

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self._open.append({"tag": tag, **attributes})
        if "id" in attributes:
            self.ids.append(attributes["id"])
        if attributes.get("class") == "ruling":
            self.rulings[self._place].append("")

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        if any(element.get("class") == "ruling" for element in self._open):
            self.rulings[self._place][-1] += data
        elif all(element["tag"] != "h3" for element in self._open):
            self.authors[self._place] += data.strip()

    @property
    def _place(self):
        return next((each["id"] for each in reversed(self._open) if "id" in each), "legend")


@pytest.fixture(scope="module")
def pages(server):
    def read(language):
        response = server.http.get("/rules", headers={"Accept-Language": language})
        return Page(response.raise_for_status().text)

    return {language: read(language) for language in ("en", "zh")}


@pytest.fixture(params=["en", "zh"])
def page(pages, request):
    return pages[request.param]


def test_it_speaks_the_readers_language(pages):
    assert "<h1>The rules of the game</h1>" in pages["en"].html
    assert "<h1>游戏规则</h1>" in pages["zh"].html


def test_no_english_is_left_in_the_chinese(pages):
    main = pages["zh"].html.partition("<main")[2].partition("</main>")[0].partition(">")[2]
    words = set(re.findall(r"[A-Za-z]{2,}", re.sub(r"<[^>]*>", " ", main)))
    assert words <= {"AB", "AC", "DC", "HP", "EN", "MP", "MAP", "CH", "GM", "Sortie"}


def test_every_rule_has_its_anchor_once_and_in_order(page):
    assert [name for name in page.ids if name.startswith("rule-")] == ANCHORS


def test_every_link_within_the_page_leads_somewhere(page):
    links = set(re.findall(r'href="#([^"]*)"', page.html))
    assert {f"section-{number}" for number in range(1, 10)} <= links <= set(page.ids)


def test_every_rule_that_the_log_links_to_exists(page):
    linked = {
        f"rule-{section}-{rule}"
        for template in (TEMPLATES / "battle" / "log").glob("*.html")
        for section, rule in re.findall(r"""rule\(["'](\d+)\.(\d+)""", template.read_text("utf-8"))
    }
    assert linked
    assert linked <= set(page.ids)


def test_the_authors_rules_are_unmarked_and_ours_are_marked(page):
    assert {name for name in ANCHORS if not page.rulings[name]} == WHOLLY_THE_AUTHORS
    assert {name for name in ANCHORS if not page.authors[name]} == WHOLLY_OURS


@pytest.mark.parametrize(
    ("language", "authors", "ours"),
    [("en", "have moved", "or launched"), ("zh", "已经移动", "刚出击也一样")],
)
def test_a_ruling_within_a_sentence_marks_only_its_own_words(pages, language, authors, ours):
    page = pages[language]
    assert authors in page.authors["rule-5-14"]
    assert ours not in page.authors["rule-5-14"]
    assert ours in page.rulings["rule-5-14"][0]


@pytest.mark.parametrize(
    ("language", "opening", "closing"),
    [("en", "Ruling:", "End of ruling."), ("zh", "裁定:", "裁定结束。")],
)
def test_a_ruling_says_in_words_where_it_starts_and_ends(pages, language, opening, closing):
    page = pages[language]
    assert page.rulings["legend"]
    assert not re.search("[⟦⟧]", page.html)
    for rulings in page.rulings.values():
        for ruling in rulings:
            assert ruling.strip().startswith(opening)
            assert ruling.strip().endswith(closing)


def test_both_languages_mark_as_many_rulings_in_each_rule(pages):
    for name in ANCHORS:
        assert len(pages["en"].rulings[name]) == len(pages["zh"].rulings[name]), name
