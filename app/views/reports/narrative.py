"""Turns a battle's log and chat into paragraphs, round by round."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from app.formats.reports.marks import Row
from app.formats.reports.story import (
    SIDE_COLOURS,
    WIDE_SIGNS,
    Block,
    Chapter,
    Colour,
    Paragraph,
    Span,
    Speech,
    Talk,
    Text,
    lines_of,
    one_line,
    plain,
)
from app.rules.events import Finished, Harm, RoundBegan
from app.rules.labels import label
from app.table.overrides.events import Refitted, Said
from app.table.visibility.log import VisibleEvent, VisibleStep, units_named
from app.views.chat import ChatLine
from app.views.dialogue import speaker_of
from app.views.units import UnitViews

# The table's housekeeping, and events that the lines around them make obvious.
_UNREPORTED_KINDS = frozenset(
    {
        "assigned",
        "autopilot_held",
        "counter_dropped",
        "effect_skipped",
        "masked",
        "mission_edited",
        "pace",
        "paused",
        "played_by_gm",
        "queue_played",
        "queue_refused",
        "redone",
        "time_limit",
        "timed_out",
        "trigger_fired",
        "triggers_stopped",
        "turn_ended",
        "undone",
    }
)


@dataclass(frozen=True, slots=True)
class EventLine:
    event: VisibleEvent
    paragraph: Paragraph

    @property
    def actor(self) -> str | None:
        return next(units_named(self.event), None)

    @property
    def is_a_counter(self) -> bool:
        return getattr(self.event, "counter", False)


Line = EventLine | Speech | Paragraph  # A bare paragraph is narration, or a roll in the chat.


@dataclass(frozen=True, slots=True)
class Narrative:
    before_first_round: tuple[Block, ...]
    rounds: tuple[Chapter, ...]
    after_finish: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Narrator:
    render: Callable[[str, Mapping[str, object]], list[Row]]  # a template in `reports/text`
    units: UnitViews
    arithmetic: bool
    language: str

    def narrative(self, entries: Iterable[VisibleStep | ChatLine]) -> Narrative:
        """A rescued log has gaps, so any round's start, and the finish, may be missing."""
        breaks: list[EventLine] = []
        parts: list[list[Line]] = [[]]
        lines = [line for entry in entries for line in self._lines(entry)]
        finish = _standing_finish(lines)
        for line in lines:
            if isinstance(line, EventLine) and (
                isinstance(line.event, RoundBegan) or line is finish
            ):
                breaks.append(line)
                parts.append([])
            else:
                parts[-1].append(line)
        before, *later = (tuple(_blocks(part)) for part in parts)
        rounds = [
            Chapter(start.paragraph.time, plain(start.paragraph.text), blocks)
            for start, blocks in zip(breaks, later, strict=True)
        ]
        finished = breaks and isinstance(breaks[-1].event, Finished)
        after = rounds.pop().blocks if finished else ()
        return Narrative(before, tuple(each for each in rounds if each.blocks), after)

    def paragraphs(self, template: str, time: datetime, **context: object) -> list[Paragraph]:
        return [Paragraph(time, text) for (text,) in self.render(template, context)]

    def _lines(self, entry: VisibleStep | ChatLine) -> Iterator[Line]:
        if isinstance(entry, VisibleStep):
            for event in filter(self._is_reported, entry.events):
                if isinstance(event, Said):
                    yield from self._said(entry.time, event)
                elif paragraph := self._paragraph(entry, event):
                    yield EventLine(event, paragraph)
        elif entry.rolls:
            yield from self.paragraphs("reports/text/roll.html", entry.time, line=entry)
        else:
            yield self._speech(entry)

    def _is_reported(self, event: VisibleEvent) -> bool:
        if isinstance(event, Refitted):
            return event.fresh or event.triggered
        return event.kind not in _UNREPORTED_KINDS and (
            self.arithmetic or event.kind != "initiative"
        )

    def _paragraph(self, step: VisibleStep, event: VisibleEvent) -> Paragraph | None:
        context = {"event": event, "step": step, "arithmetic": self.arithmetic}
        rows = self.render("reports/text/event.html", context)
        if not rows:
            return None
        (sentence,), *calculations = rows
        if self.arithmetic:
            return Paragraph(step.time, sentence, tuple(map(_joined_by_bars, calculations)))
        return Paragraph(step.time, _followed_by(sentence, self._hp_left(event)))

    def _hp_left(self, event: VisibleEvent) -> Text:
        """Shown even without the arithmetic, since a reader needs it to follow the fight."""
        harms = getattr(event, "harm", ())
        figures = [
            f"{one_line(self.units[harm.unit].name)} " * (len(harms) > 1)
            + f"HP {harm.before}→{harm.after}"
            for harm in harms
            if isinstance(harm, Harm) and 0 < harm.after < harm.before
        ]
        return (Span(f"({' · '.join(figures)})", colour=Colour.GRAY),) if figures else ()

    def _said(self, time: datetime, said: Said) -> Iterator[Speech | Paragraph]:
        lines = lines_of(label(said.text, said.texts, self.language))
        speaker = one_line(speaker_of(said, self.units, self.language))
        if not speaker:
            yield from (Paragraph(time, (Span(line),)) for line in lines)
        elif lines:
            colour = None if said.unit is None else SIDE_COLOURS[self.units[said.unit].side.livery]
            yield Speech(time, speaker, Span(speaker, bold=True, colour=colour), lines, None)

    def _speech(self, line: ChatLine) -> Speech:
        sides = {unit.side.livery for unit in self.units.values() if unit.name == line.voice}
        aside = Colour.GRAY if line.out_of_character else None
        colour = aside or (SIDE_COLOURS[min(sides)] if sides else None)
        name = Span(one_line(line.voice or line.author.name), bold=True, colour=colour)
        return Speech(line.time, line.author.id, name, lines_of(line.text), aside)


def _standing_finish(lines: list[Line]) -> EventLine | None:
    """The line that ended the battle, or None if the GM played on after it."""
    for line in reversed(lines):
        if isinstance(line, EventLine) and line.event.kind in ("finished", "played_on"):
            return line if isinstance(line.event, Finished) else None
    return None


def _blocks(lines: Iterable[Line]) -> Iterator[Block]:
    for _, group in groupby(lines, type):
        run = list(group)
        yield from (each for each in run if isinstance(each, Paragraph))
        yield from _paragraphs([each for each in run if isinstance(each, EventLine)])
        if speeches := tuple(each for each in run if isinstance(each, Speech)):
            yield Talk(speeches)


def _paragraphs(lines: list[EventLine]) -> Iterator[Paragraph]:
    """A paragraph for each turn, but turns in a row that only move share one."""
    for only_moves, turns in groupby(_turns(lines), _only_moves):
        for run in [[line for turn in turns for line in turn]] if only_moves else turns:
            yield from _merged(line.paragraph for line in run)


def _turns(lines: list[EventLine]) -> list[list[EventLine]]:
    turns: list[list[EventLine]] = []
    for line in lines:
        if turns and (line.is_a_counter or line.actor == turns[-1][0].actor):
            turns[-1].append(line)
        else:
            turns.append([line])
    return turns


def _only_moves(turn: list[EventLine]) -> bool:
    return all(line.event.kind in ("moved", "arrived", "launched") for line in turn)


def _merged(lines: Iterable[Paragraph]) -> list[Paragraph]:
    """Arithmetic ends a paragraph, so that it stands under the line that it explains."""
    joined: list[Paragraph] = []
    for line in lines:
        if not joined or joined[-1].working:
            joined.append(line)
            continue
        last = joined[-1]
        joined[-1] = replace(last, text=_followed_by(last.text, line.text), working=line.working)
    return joined


def _followed_by(text: Text, more: Text) -> Text:
    needs_space = more and not plain(text).endswith(WIDE_SIGNS)
    return (*text, Span(" "), *more) if needs_space else (*text, *more)


def _joined_by_bars(cells: Row) -> Text:
    return tuple(span for text in cells if text for span in (Span(" | "), *text))[1:]
