"""From the log's lines to paragraphs: a turn is one, and so is a run of mere moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from app.formats.reports.story import WIDE_SIGNS, Block, Paragraph, Span, Speech, Talk, Text, plain
from app.views.log import units_named
from app.views.veiled_events import SeenEvent


@dataclass(frozen=True, slots=True)
class Told:
    event: SeenEvent
    paragraph: Paragraph

    @property
    def actor(self) -> str | None:
        return next(units_named(self.event), None)

    @property
    def is_an_answer(self) -> bool:
        return getattr(self.event, "counter", False)


Happening = Told | Speech | Paragraph  # the last for a roll in the chat


def blocks_of(happenings: Iterable[Happening]) -> Iterator[Block]:
    for _, group in groupby(happenings, type):
        run = list(group)
        yield from (each for each in run if isinstance(each, Paragraph))
        yield from _paragraphs([each for each in run if isinstance(each, Told)])
        if speeches := tuple(each for each in run if isinstance(each, Speech)):
            yield Talk(speeches)


def followed_by(text: Text, more: Text) -> Text:
    touching = not more or plain(text).endswith(WIDE_SIGNS)
    return (*text, *more) if touching else (*text, Span(" "), *more)


def _paragraphs(lines: list[Told]) -> Iterator[Paragraph]:
    for only_moves, turns in groupby(_turns(lines), _only_moves):
        for run in [[line for turn in turns for line in turn]] if only_moves else turns:
            yield from _run_together(line.paragraph for line in run)


def _turns(lines: list[Told]) -> list[list[Told]]:
    turns: list[list[Told]] = []
    for line in lines:
        if turns and (line.is_an_answer or line.actor == turns[-1][0].actor):
            turns[-1].append(line)
        else:
            turns.append([line])
    return turns


def _only_moves(turn: list[Told]) -> bool:
    return all(line.event.kind in ("moved", "arrived", "launched") for line in turn)


def _run_together(lines: Iterable[Paragraph]) -> list[Paragraph]:
    """Arithmetic ends a paragraph, so that it stands under the line that it explains."""
    joined: list[Paragraph] = []
    for line in lines:
        if not joined or joined[-1].working:
            joined.append(line)
            continue
        last = joined[-1]
        joined[-1] = replace(last, text=followed_by(last.text, line.text), working=line.working)
    return joined
