"""Machines from a forum post."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from app.formats.notation import words
from app.formats.notation.drafts import Given, MachineDraft, Reading, WeaponDraft
from app.formats.notation.items import read_items
from app.formats.notation.spelling import fold
from app.formats.notation.spots import at_line
from app.formats.notation.values import read_value
from app.formats.problems import Problem, quoted
from app.formats.stat_blocks.blocks import Block, find_blocks, is_divider, is_heading, name_in
from app.formats.stat_blocks.lines import Line, classify, name_and_figures
from app.formats.stat_blocks.markup import plain_lines
from app.formats.stat_blocks.weapons import starts_with_item
from app.locales.language import Message

MOST_LINES = 10_000

_MORE_THAN_PROSE_QUOTES = 4  # of the six figures


def read_stat_blocks(text: str) -> Reading:
    filled = [(number, line) for number, line in plain_lines(text) if line]
    if len(filled) > MOST_LINES:
        raise Problem(Message("this has more than %(most)s lines", most=MOST_LINES))
    lines = list(_with_names_apart([classify(number, line) for number, line in filled]))
    lines = [line for line in _with_lists_joined(lines) if not is_heading(line.text)]
    blocks = find_blocks(lines)
    machines = [_draft(block).machine() for block in blocks]
    used = {line for block in blocks for line in (block.title, *block.lines)}
    unused = [line for line in lines if line not in used and not is_divider(line.text)]
    return Reading(machines, [(at_line(line.number), line.text) for line in unused])


def _with_names_apart(lines: list[Line]) -> Iterator[Line]:
    """A name may share its line with figures. Prose may quote a few, but not most of them."""
    for at, line in enumerate(lines):
        halves = name_and_figures(line)
        if halves and name_in(halves[0].text):
            below = takewhile(lambda each: each.fields, lines[at + 1 : at + len(words.FIELDS)])
            own = {field.key for field in halves[1].fields}
            others = {field.key for each in below for field in each.fields}
            if (
                not own & others
                and len((own | others) & set(words.FIGURES)) >= _MORE_THAN_PROSE_QUOTES
            ):
                yield from halves
                continue
        yield line


def _with_lists_joined(lines: list[Line]) -> Iterator[Line]:
    """`Abilities:` may have its items below it, one a line."""
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if line.fields and (last := line.fields[-1]).key in words.LISTS and not last.text:
            while _is_list_item(lines, end):
                end += 1
            items = [each.text for each in lines[at + 1 : end]]
            text = "; ".join(f"“{item}”" if ":" in fold(item) else item for item in items)
            line = replace(line, fields=(*line.fields[:-1], replace(last, text=text)))
        yield line
        at = end


def _is_list_item(lines: list[Line], at: int) -> bool:
    if at == len(lines) or lines[at].number > lines[at - 1].number + 1:
        return False
    is_a_name = any(field.key == "hp" for line in lines[at + 1 : at + 2] for field in line.fields)
    return lines[at].is_prose and not is_heading(lines[at].text) and not is_a_name


def _draft(block: Block) -> MachineDraft:
    if block.title is None:
        cause = Message("the machine's name must stand on a line of its own above this")
        raise at_line(block.lines[0].number).refusal(cause)
    draft = MachineDraft(name_in(block.title.text), at_line(block.title.number))
    if not block.figures:
        cause = Message("no figures follow this name; if it is only a heading, end it with a colon")
        raise draft.spot.refusal(cause, draft.name)
    for line in block.lines:
        _add(draft, line)
    return draft


def _add(draft: MachineDraft, line: Line) -> None:
    spot = at_line(line.number)
    for field in line.fields:
        if earlier := draft.fields.get(field.key):
            cause = Message("this is already given in %(place)s", place=earlier.spot.name)
            raise spot.refusal(cause, field.label)
        with spot.blamed(field.label):
            draft.fields[field.key] = Given(read_value(field.key, field.text), spot, field.label)
    if line.weapon:
        name, items = line.weapon
        if not name:
            raise spot.refusal(Message("write a weapon on one line: its name, a colon, its items"))
        if not line.certain and not starts_with_item(items):
            cause = Message(
                "this speaks of a kind, dice or MAP, but %(found)s cannot be read as a weapon;"
                " if it is a remark, put the line in ( )"
            )
            raise spot.refusal(cause.fill(found=quoted(items)), name)
        with spot.blamed(name):
            draft.weapons.append(WeaponDraft(name, spot, read_items(items)))
