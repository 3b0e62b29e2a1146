"""A battle and its chat, round by round. Every event is worded by the log's own templates."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from app.formats.reports.markup import paragraphs_in
from app.formats.reports.story import (
    SIDE_COLOURS,
    Block,
    Chapter,
    Colour,
    Paragraph,
    Span,
    Speech,
    lines_of,
    one_line,
    plain,
)
from app.rules.events import Harm, RoundBegan
from app.views.chat import Line
from app.views.log import SeenStep
from app.views.reports.passages import Happening, Told, blocks_of
from app.views.units import Cast
from app.views.veiled_events import SeenEvent

# The table's housekeeping, and what the opening or the result tells better.
_NO_PART_OF_THE_STORY = frozenset(
    {
        "assigned",
        "finished",
        "masked",
        "paused",
        "played_by_gm",
        "refitted",
        "time_limit",
        "timed_out",
        "turn_ended",
        "undone",
    }
)

Render = Callable[[str, Mapping[str, object]], str]


@dataclass(frozen=True, slots=True)
class Teller:
    render: Render
    units: Cast
    arithmetic: bool

    def chapters(self, entries: Iterable[SeenStep | Line]) -> Iterator[Chapter]:
        """The first has no heading: it is what came before the first round."""
        heading, began = "", None
        happenings: list[Happening] = []
        for happening in (each for entry in entries for each in self._happenings(entry)):
            if isinstance(happening, Told) and isinstance(happening.event, RoundBegan):
                yield Chapter(began or happening.paragraph.time, heading, _blocks(happenings))
                heading, began = plain(happening.paragraph.text), happening.paragraph.time
                happenings = []
            else:
                happenings.append(happening)
        if began and happenings:
            yield Chapter(began, heading, _blocks(happenings))

    def paragraphs(self, template: str, time: datetime, **context: object) -> list[Paragraph]:
        return paragraphs_in(self.render(template, context), time)

    def _happenings(self, entry: SeenStep | Line) -> Iterator[Happening]:
        if isinstance(entry, SeenStep):
            for event in filter(self._is_told, entry.events):
                yield from self._told(entry, event)
        elif entry.rolls:
            yield from self.paragraphs("reports/roll.html", entry.time, line=entry)
        else:
            yield self._speech(entry)

    def _is_told(self, event: SeenEvent) -> bool:
        return event.kind not in _NO_PART_OF_THE_STORY and (
            self.arithmetic or event.kind != "initiative"
        )

    def _told(self, step: SeenStep, event: SeenEvent) -> Iterator[Told]:
        alone = replace(step, events=(event,))
        for line in self.paragraphs("battle/log/steps.html", step.time, steps=[alone]):
            if self.arithmetic:
                yield Told(event, line)
            else:
                yield Told(event, Paragraph(line.time, (*line.text, *self._hp_left(event))))

    def _hp_left(self, event: SeenEvent) -> Iterator[Span]:
        """The one figure from the arithmetic that a reader cannot follow the fight without."""
        harms = getattr(event, "harm", ())
        for harm in harms:
            if isinstance(harm, Harm) and 0 < harm.after < harm.before:
                whose = f"{one_line(self.units[harm.unit].name)} " if len(harms) > 1 else ""
                yield Span(f" ({whose}HP {harm.before}→{harm.after})", colour=Colour.GRAY)

    def _speech(self, line: Line) -> Speech:
        sides = {unit.side.livery for unit in self.units.values() if unit.name == line.voice}
        aside = Colour.GRAY if line.out_of_character else None
        colour = aside or (SIDE_COLOURS[min(sides)] if sides else None)
        name = Span(one_line(line.voice or line.author.name), bold=True, colour=colour)
        return Speech(line.time, line.author.id, name, lines_of(line.text), aside)


def _blocks(happenings: list[Happening]) -> tuple[Block, ...]:
    return tuple(blocks_of(happenings))
