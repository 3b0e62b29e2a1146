"""Templates, with one environment for each language."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Any, Protocol

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from app.content.scenarios import shipped_after
from app.formats.columns import column_name
from app.locales.language import Language, Message, translations
from app.resources import TEMPLATES
from app.rules.labels import Labels, label
from app.rules.morale import MOST_MP
from app.rules.terms import total
from app.simulator.summary import difficulty_of
from app.store.codes import new_id
from app.table.steps import FIRST_STEP
from app.views import names
from app.views.chat import term_kind
from app.views.console.plan import write_commands, write_plan
from app.views.dialogue import speaker_of
from app.views.drawing import CELL, outline, qr_code
from app.views.duel.backdrops import backdrop_of
from app.views.durations import duration, time_left
from app.views.effects import caption_side
from app.views.facing import rotation, turning
from app.views.refusals import why_refused
from app.views.silhouettes import PAINTS, SILHOUETTES, paint_of, silhouette_of
from app.views.terrain import terrain_shapes, tint_of
from app.web.incoming import modifier_form
from app.web.incoming.forms import LARGEST_FILE_MB

_CACHED_PER_TEMPLATE = 4  # A step is pushed to all its pages in a row, so few are needed at once.


class _Labelled(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def labels(self) -> Labels: ...


class _Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


@dataclass(frozen=True, slots=True)
class _Fragment:
    template: str
    language: Language
    context: Mapping[str, object] = field(hash=False)  # It cannot be hashed, but is compared.


class Renderer:
    def __init__(self, url_for: Callable[..., str]) -> None:
        self.url_for = url_for
        self.environment = cache(self._new_environment)
        self._cache_of = cache(self._new_cache)

    def render(self, template: str, language: Language, context: Mapping[str, object]) -> str:
        return self.environment(language).get_template(template).render(context)

    def shared(self, template: str, language: Language, context: Mapping[str, object]) -> Markup:
        """Renders a fragment once for all callers whose whole context is equal.

        The template can read nothing but that context, so no caller gets another's secrets.
        """
        return self._cache_of(template, language)(_Fragment(template, language, context))

    def _new_cache(self, _template: str, _language: Language) -> Callable[[_Fragment], Markup]:
        return lru_cache(_CACHED_PER_TEMPLATE)(self._render_fragment)

    def _render_fragment(self, fragment: _Fragment) -> Markup:
        return Markup(self.render(fragment.template, fragment.language, fragment.context))

    def _new_environment(self, language: Language) -> Environment:
        def shared(template: str, **context: object) -> Markup:
            return self.shared(template, language, context)

        environment = _environment(language, self.url_for)
        environment.globals["shared"] = shared
        return environment


class _Loader(FileSystemLoader):
    """Gives each template its globals as a dict.

    Jinja passes a ChainMap, which every import and include walks. That slows a push by a seventh.
    """

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        return super().load(environment, name, dict(globals or {}))


def _names_by_id(things: Iterable[_Named]) -> dict[str, str]:
    """The choices of a form's field."""
    return {thing.id: thing.name for thing in things}


def _environment(language: Language, url_for: Callable[..., str]) -> Environment:
    environment = Environment(
        loader=_Loader(TEMPLATES),
        autoescape=True,
        auto_reload=False,
        cache_size=-1,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]

    @cache
    def translated(sentence: str) -> Markup:
        return Markup(translations(language).gettext(sentence))

    def gettext(sentence: str, /, **figures: object) -> Markup:
        """Faster than Jinja's own, which copies the template's context for each call in a loop."""
        return translated(sentence) % figures

    def labelled(sheet: _Labelled) -> str:
        return label(sheet.name, sheet.labels, language)

    def say(message: Message) -> str:
        return message.say(language)

    environment.globals |= {
        "_": gettext,
        "language": language,
        "url_for": url_for,
        "new_id": new_id,
        "CELL": CELL,
        "MOST_MP": MOST_MP,
        "PAINTS": PAINTS,
        "SILHOUETTES": SILHOUETTES,
        "FIRST_STEP": FIRST_STEP,
        "MODIFIER_ROWS": modifier_form.ROWS,
        "LARGEST_FILE_MB": LARGEST_FILE_MB,
        "GAP": "" if language is Language.ZH else " ",  # between sentences
        "COMMA": names.listed(["", ""], language),
    }
    environment.filters |= {
        "say": say,
        "label": labelled,
        "names_by_id": _names_by_id,
        "clear_side": caption_side,
        "cell": names.cell_name,
        "column": column_name,
        "side": partial(names.side_name, language=language),
        "wave": partial(names.wave_name, language=language),
        "speaker": partial(speaker_of, language=language),
        "why_refused": why_refused,
        "difficulty": difficulty_of,
        "shipped_after": shipped_after,
        "duration": duration,
        "time_left": time_left,
        "percent": names.percent,
        "funds": lambda amount: f"{amount:,}".replace("-", "\N{MINUS SIGN}"),
        "text_width": names.text_width,
        "percents": names.percents,
        "signed": names.signed,
        "number": names.number,
        "span": names.span,
        "average": names.average,
        "silhouette": silhouette_of,
        "paint": paint_of,
        "total": total,
        "term_kind": term_kind,
        "outline": outline,
        "qr": qr_code,
        "terrain": terrain_shapes,
        "tint": tint_of,
        "rotation": rotation,
        "turning": turning,
        "backdrop": backdrop_of,
        "plan": write_plan,
        "commands": write_commands,
    }
    return environment
