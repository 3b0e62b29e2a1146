"""Reads and writes a scene as the GM types it: one `Speaker: text` on each line."""

import re
from collections.abc import Iterable, Mapping

from app.campaign.pilots.faces import face_of
from app.formats.documents import LONGEST_NAME
from app.formats.episodes import MOST_LINES, Scene, SceneLine, Speaker
from app.formats.overrides import LONGEST_LINE
from app.formats.problems import Problem
from app.formats.text import lookup_key
from app.locales.language import Language, Message
from app.rules.pilots import Pilot

_COLON = re.compile("[:：]")


def script_of(scene: Scene, speakers: Mapping[str, Speaker], language: Language) -> str:
    return "\n".join(_written(line, speakers, language) for line in scene)


def read_script(
    script: str, old: Scene, speakers: Mapping[str, Speaker], language: Language
) -> Scene:
    """An unchanged line keeps its translations. One that names no speaker is narration."""
    unchanged = {_written(line, speakers, language): line for line in old}
    keys = {
        lookup_key(name): key
        for key, each in reversed([*speakers.items()])
        for name in _names(each)
    }
    typed = [" ".join(line.split()) for line in script.splitlines() if line.strip()]
    if len(typed) > MOST_LINES:
        raise Problem(Message("a scene has at most %(most)s lines", most=MOST_LINES))
    scene = tuple(unchanged.get(line) or _read(line, keys) for line in typed)
    for number, line in enumerate(scene, 1):
        if len(line.text) > LONGEST_LINE:
            cause = Message("line %(line)s has more than %(most)s characters")
            raise Problem(cause.fill(line=number, most=LONGEST_LINE))
    return scene


def speaker_from(pilot: Pilot, *, enemy: bool) -> Speaker:
    labels = {Language(code): text for code, text in pilot.labels}
    return Speaker(pilot.name, labels, face_of(pilot), pilot.portrait, enemy)


def _names(speaker: Speaker) -> Iterable[str]:
    return speaker.name, *speaker.labels.values()


def _read(line: str, keys: Mapping[str, str]) -> SceneLine:
    for colon in _COLON.finditer(line):  # A name may have a colon in it.
        key, text = keys.get(lookup_key(line[: colon.start()])), line[colon.end() :].strip()
        if key and text:
            return SceneLine(text, speaker=key)
        if colon.start() > LONGEST_NAME:
            break
    return SceneLine(line)


def _written(line: SceneLine, speakers: Mapping[str, Speaker], language: Language) -> str:
    text = line.texts.get(language, line.text)
    if line.speaker:
        speaker = speakers[line.speaker]
        colon = "：" if language is Language.ZH else ": "
        text = speaker.labels.get(language, speaker.name) + colon + text
    return " ".join(text.split())
