"""Loads NumPy and the templates of play in the background, so a first attack need not wait."""

import asyncio
from importlib import import_module

from app.locales.language import Language
from app.web.rendering import Renderer

_USED_IN_PLAY = ("battle/", "parts/", "chat/", "checks/", "replay/links", "result/parts")
_DELAY = 0.5  # seconds, so that the page that started it loads first
_PAUSE = 0.01  # after each template, so that play has the interpreter to itself in between


class Preloader:
    """Runs when a battle is first opened in a language, so that the server still starts fast."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._tasks: dict[Language, asyncio.Task[None]] = {}

    def start(self, language: Language) -> asyncio.Task[None]:
        if language not in self._tasks:
            self._tasks[language] = asyncio.create_task(self._load(language))
        return self._tasks[language]

    def has_finished(self, language: Language) -> bool:
        return language in self._tasks and self._tasks[language].done()

    async def _load(self, language: Language) -> None:
        await asyncio.sleep(_DELAY)
        await asyncio.to_thread(import_module, "numpy")
        templates = self._renderer.environment(language)
        for name in templates.list_templates():
            if name.startswith(_USED_IN_PLAY):
                await asyncio.sleep(_PAUSE)
                await asyncio.to_thread(templates.get_template, name)
