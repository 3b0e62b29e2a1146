"""Finding the blocks among a post's prose, and the name above each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from app.formats.documents import LONGEST_NAME
from app.formats.notation import words
from app.formats.notation.spelling import HAN, fold
from app.formats.stat_blocks.lines import NAME_LABEL, Line, is_sentence
from app.formats.stat_blocks.weapons import is_whole

_REMARK = re.compile(
    "(?:型号|编号|驾驶员|机师|所属|备注|注|简介|介绍|说明|描述|剧透|model|pilot|faction|notes?"
    "|description|ps|https?)[ -]*+:"
    r"|\(.*\)$"
)
_OTHER_FIGURE = re.compile("[^:]*+: *+[0-9][0-9.,]*+ *+[^ ]{0,3}")  # such as `Height: 18 m`
_HEADING = re.compile(
    r"\W*+(?:(?:基本|基础|机体|选装|固定|追加|格斗|射击|map|optional|extra) *+)?"
    r"(?:武器|武装|装备|属性|数据|性能|weapons?|armaments?|equipment|stats)\W*+"
)
_NO_WORDS = re.compile(r"[-=_~*+.#—━═]{2,}+")
# `联邦军的试作机` and `A fast raider`, unlike `夏亚的扎古` and `The Black Heron`.
_DESCRIPTION = re.compile(f".+的.*(?:(?<![座用])机|机体|型|舰|兵器|战士|ms|ma)|.*{HAN},{HAN}.*")
_LOWER_CASE_PHRASE = re.compile("(?:An?|The)(?: [a-z][a-z-]*+){2}")
_FURTHEST_DESCRIPTION = 2  # in lines below its name


@dataclass(slots=True)
class Block:
    title: Line | None
    lines: list[Line] = field(default_factory=list)
    figures: set[str] = field(default_factory=set)
    is_armed: bool = False

    def take(self, lines: Sequence[Line]) -> None:
        self.lines += lines
        self.figures |= _given(lines) & set(words.FIGURES)
        self.is_armed |= any(line.weapon and is_whole(line.weapon[1]) for line in lines)

    @property
    def is_armed_name(self) -> bool:
        """Weapons under what may be a machine's name, and does not look like a heading."""
        return self.is_armed and self.title is not None and ":" not in fold(self.title.text)


def find_blocks(lines: Sequence[Line]) -> list[Block]:
    blocks: list[Block] = []
    for gap, run in _runs(lines):
        block = Block(_title_among(gap))
        block.take(run)
        if blocks and _goes_on(blocks[-1], block):
            blocks[-1].take([line for line in gap if not line.is_prose] + run)
        else:
            blocks.append(block)
    # Before the first machine, a weapon under no name is an example in the prose.
    return [block for block in blocks if block.figures or block.is_armed_name]


def name_in(text: str) -> str:
    """Nothing, if the line is a remark or a heading rather than a machine's name."""
    folded = fold(text)
    if label := NAME_LABEL.match(folded):
        return text[label.end() :]
    is_remark = _REMARK.match(folded) or _OTHER_FIGURE.fullmatch(folded)
    if is_remark or is_sentence(text) or is_heading(text) or is_divider(text):
        return ""
    name = text[: len(folded.rstrip(": "))]
    return name if len(name) <= LONGEST_NAME else ""


def is_heading(text: str) -> bool:
    folded = fold(text).removesuffix("无").removesuffix("none")
    return bool(_HEADING.fullmatch(folded))


def is_divider(text: str) -> bool:
    return bool(_NO_WORDS.fullmatch(fold(text).replace(" ", "")))


def _title_among(gap: Sequence[Line]) -> Line | None:
    """The nearest name, unless that only describes the name just above it."""
    names = (line for line in reversed(gap) if not line.fields and name_in(line.text))
    title = next(names, None)
    while title and _describes(title.text) and (above := next(names, None)):
        if title.number - above.number > _FURTHEST_DESCRIPTION:
            break
        title = above
    return title


def _describes(text: str) -> bool:
    if NAME_LABEL.match(fold(text)):
        return False
    return bool(_DESCRIPTION.fullmatch(fold(text)) or _LOWER_CASE_PHRASE.match(text))


def _runs(lines: Sequence[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each stretch of stat lines, after the prose above it."""
    gap: list[Line] = []
    for is_prose, group in groupby(lines, lambda line: line.is_prose):
        run = list(group)
        if is_prose or not any(line.certain for line in run):
            gap += run
        else:
            end = _postscript(run)
            yield gap, run[:end]
            gap = run[end:]


def _postscript(run: Sequence[Line]) -> int:
    """Where remarks begin, after a blank line, that only happen to speak of dice or of a label."""
    last = max(index for index, line in enumerate(run) if line.certain)
    given = _given(run[: last + 1])
    for index in range(last + 1, len(run)):
        line = run[index]
        explains = bool(_given([line]) & given) and is_sentence(line.text)
        is_apart = line.number > run[index - 1].number + 1
        if is_apart and (explains or _REMARK.match(fold(line.text))):
            return index
    return len(run)


def _given(lines: Sequence[Line]) -> set[str]:
    return {each.key for line in lines for each in line.fields}


def _goes_on(earlier: Block, later: Block) -> bool:
    """Whether what lies between the two is only a remark within one block."""
    if later.title is None:
        return later.figures != set(words.FIGURES) or not earlier.figures
    if later.figures:
        return bool(earlier.figures) and not earlier.figures & later.figures
    return not (later.is_armed_name and earlier.is_armed)
