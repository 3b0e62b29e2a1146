"""A battle and its chat, round by round. Every event is worded by the log's own templates."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from app.formats.reports.markup import paragraphs_in
from app.formats.reports.story import (
    SIDE_COLOURS,
    Chapter,
    Colour,
    Paragraph,
    Span,
    Speech,
    Text,
    lines_of,
    one_line,
    plain,
)
from app.rules.events import Finished, Harm, RoundBegan
from app.views.chat import Line
from app.views.log import SeenStep
from app.views.reports.passages import Happening, Told, blocks_of, followed_by
from app.views.units import Cast
from app.views.veiled_events import SeenEvent

# The table's housekeeping, and what the lines around it already tell.
_NO_PART_OF_THE_STORY = frozenset(
    {
        "assigned",
        "autopilot_held",
        "counter_dropped",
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
        """What came before the first round, then each round, and last what followed the finish."""
        happenings = [each for entry in entries for each in self._happenings(entry)]
        breaks = [
            (place, each.paragraph)
            for place, each in enumerate(happenings)
            if isinstance(each, Told) and isinstance(each.event, RoundBegan | Finished)
        ]
        ends = [place for place, _ in breaks] + [len(happenings)]
        yield Chapter(breaks[0][1].time, "", tuple(blocks_of(happenings[: ends[0]])))
        for (start, line), end in zip(breaks, ends[1:], strict=True):
            blocks = tuple(blocks_of(happenings[start + 1 : end]))
            yield Chapter(line.time, plain(line.text), blocks)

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
                yield Told(
                    event, Paragraph(line.time, followed_by(line.text, self._hp_left(event)))
                )

    def _hp_left(self, event: SeenEvent) -> Text:
        """The one figure from the arithmetic that a reader cannot follow the fight without."""
        harms = getattr(event, "harm", ())
        figures = [
            f"{one_line(self.units[harm.unit].name)} " * (len(harms) > 1)
            + f"HP {harm.before}→{harm.after}"
            for harm in harms
            if isinstance(harm, Harm) and 0 < harm.after < harm.before
        ]
        return (Span(f"({' · '.join(figures)})", colour=Colour.GRAY),) if figures else ()

    def _speech(self, line: Line) -> Speech:
        sides = {unit.side.livery for unit in self.units.values() if unit.name == line.voice}
        aside = Colour.GRAY if line.out_of_character else None
        colour = aside or (SIDE_COLOURS[min(sides)] if sides else None)
        name = Span(one_line(line.voice or line.author.name), bold=True, colour=colour)
        return Speech(line.time, line.author.id, name, lines_of(line.text), aside)
