"""A pilot's own lines in the builder: one text box for each occasion, with a line on each row."""

from app.formats.problems import Problem, quoted
from app.formats.text import visible
from app.locales.language import Language, Message
from app.rules.labels import label
from app.rules.pilots import LONGEST_LINE, MOST_LINES, Line, Occasion
from app.views.lines import default_lines
from app.web.incoming.forms import TypedForm


def line_fields(lines: tuple[Line, ...], language: Language) -> dict[str, str]:
    return {
        f"lines_{when}": "\n".join(_text(line, language) for line in lines if line.when is when)
        for when in Occasion
    }


def line_examples(language: Language) -> dict[str, str]:
    return {when: _text(default_lines(when, named=True)[0], language) for when in Occasion}


def read_lines(form: TypedForm, saved: tuple[Line, ...], language: Language) -> tuple[Line, ...]:
    """A line that was left as it was shown keeps its translations."""
    kept = {(line.when, visible(_text(line, language))): line for line in saved}
    lines: list[Line] = []
    for when in Occasion:
        try:
            texts = _rows(form[f"lines_{when}"])
        except Problem as problem:
            form.refuse(f"lines_{when}", problem.cause)
        else:
            lines += [kept.get((when, text), Line(when, text)) for text in texts]
    return tuple(lines)


def _rows(typed: str) -> list[str]:
    rows = [row for row in typed.splitlines() if row.strip()]
    if len(rows) > MOST_LINES:
        raise Problem(Message("at most %(most)s lines for one occasion", most=MOST_LINES))
    for row in rows:
        if len(row.strip()) > LONGEST_LINE:
            cause = Message("%(found)s is longer than %(most)s characters")
            raise Problem(cause.fill(found=quoted(row), most=LONGEST_LINE))
    return [text for text in map(visible, rows) if text]


def _text(line: Line, language: Language) -> str:
    return label(line.text, line.labels, language)
