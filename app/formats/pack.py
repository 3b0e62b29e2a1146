"""Reads and writes an adventure pack: a story's episodes, with all that they need to be played."""

import json
from base64 import b64encode
from collections.abc import Callable, Container, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Annotated

from pydantic import Field, TypeAdapter

from app.formats.archive import NEWER
from app.formats.battle_file import scenario_of
from app.formats.battle_writing import write_scenario
from app.formats.documents import Document, Name, PictureId, Prose, parse, validate
from app.formats.episodes import (
    AGAIN,
    END,
    MOST_EPISODES,
    MOST_PLAYERS,
    MOST_READY_MADE,
    MOST_SPEAKERS,
    NEXT,
    Episode,
    ReadyMade,
    Speaker,
)
from app.formats.feats import FeatEntry
from app.formats.pack_pictures import (
    MOST_PICTURES,
    decoded,
    named_pictures,
    rename_pictures,
    texts_under,
)
from app.formats.problems import Problem, problems_within, quoted
from app.formats.scaling import for_players
from app.formats.scenario import Scenario
from app.formats.sheets import Labelled, MachineEntry, PilotEntry, labels_of
from app.formats.writing import feat_document, machine_document, pilot_document
from app.locales.language import Language, Message
from app.rules.feats import Feat
from app.rules.labels import Labels
from app.rules.machines import Machine
from app.rules.pilots import Pilot

FORMAT = "sortie-pack"
VERSION = 1
LARGEST_PACK_MB = 50
MOST_SHEETS = 500  # of each kind

PictureNamer = Callable[[bytes], str]  # gives a picture the id by which it will be stored


@dataclass(frozen=True, slots=True)
class Pack:
    title: str
    labels: Labels
    summary: str
    summaries: Labels
    episodes: tuple[Episode, ...]
    battles: Mapping[str, Scenario]  # by the id of its episode
    speakers: Mapping[str, Speaker]
    ready_made: tuple[ReadyMade, ...]
    machines: Mapping[str, Machine]
    pilots: Mapping[str, Pilot]
    feats: tuple[Feat, ...]
    intermission: bool = False
    pictures: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _EpisodeEntry(Episode):
    battle: Document = field(kw_only=True)


class _PackFile(Labelled):
    format: str
    version: Annotated[int, Field(ge=1)]
    title: Name
    summary: Prose = ""
    summaries: dict[Language, Prose] = Field(default_factory=dict)
    intermission: bool = False
    machines: dict[Name, MachineEntry] = Field(default_factory=dict, max_length=MOST_SHEETS)
    pilots: dict[Name, PilotEntry] = Field(default_factory=dict, max_length=MOST_SHEETS)
    feats: dict[Name, FeatEntry] = Field(default_factory=dict, max_length=MOST_SHEETS)
    speakers: dict[Name, Speaker] = Field(default_factory=dict, max_length=MOST_SPEAKERS)
    ready_made: Annotated[tuple[ReadyMade, ...], Field(max_length=MOST_READY_MADE)] = ()
    episodes: Annotated[tuple[_EpisodeEntry, ...], Field(min_length=1, max_length=MOST_EPISODES)]
    pictures: dict[PictureId, str] = Field(default_factory=dict, max_length=MOST_PICTURES)


_PACK_FILE = TypeAdapter(_PackFile)


def read_pack(data: bytes, name_picture: PictureNamer | None = None) -> Pack:
    if data.startswith(b"PK"):
        raise Problem(Message("this is a zip file, but an adventure pack is one JSON file"))
    return pack_of(parse(data), name_picture)


def pack_of(document: Document, name_picture: PictureNamer | None = None) -> Pack:
    _check_format(document)
    file = validate(_PACK_FILE, document)
    _check_names(file)
    pictures = decoded(file.pictures)
    ids = {key: name_picture(data) if name_picture else key for key, data in pictures.items()}
    document = deepcopy(document) | {"pictures": {}}
    rename_pictures(document, ids)
    file = validate(_PACK_FILE, document) if pictures else file
    battles = {}
    for index, entry in enumerate(file.episodes):
        with problems_within("episodes", index, "battle"):
            battles[entry.id] = _battle(entry.battle, document)
    if len({feat for battle in battles.values() for feat in battle.feats}) > MOST_SHEETS:
        cause = Message("must have at most %(max_length)s items", max_length=MOST_SHEETS)
        raise Problem(cause, ["feats"])
    return Pack(
        title=file.title,
        labels=file.label_pairs,
        summary=file.summary,
        summaries=labels_of(file.summaries),
        episodes=tuple(map(_without_battle, file.episodes)),
        battles=battles,
        speakers=file.speakers,
        ready_made=file.ready_made,
        machines={key: entry.machine() for key, entry in file.machines.items()},
        pilots={key: entry.pilot() for key, entry in file.pilots.items()},
        feats=tuple(entry.feat(name) for name, entry in file.feats.items()),
        intermission=file.intermission,
        pictures={ids[key]: data for key, data in pictures.items()},
    )


def _check_format(document: Document) -> None:
    if "map" in document:
        raise Problem(Message("this is a battle file, not an adventure pack"))
    if document.get("format") != FORMAT:
        raise Problem(Message("this is not an adventure pack"))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Problem(NEWER)


def _without_battle(entry: _EpisodeEntry) -> Episode:
    return Episode(**{each.name: getattr(entry, each.name) for each in fields(Episode)})


def _battle(battle: Document, pack: Document) -> Scenario:
    """It may use the pack's sheets, and must be playable by any number that it has seats for."""
    whole = dict(battle)
    used = {key for _, key in texts_under(("machine", "pilot"), battle)}
    for kind in ("machines", "pilots", "feats"):
        shared = pack.get(kind, {})
        if kind != "feats":
            shared = {key: sheet for key, sheet in shared.items() if key in used}
        if isinstance(own := battle.get(kind, {}), dict):
            whole[kind] = shared | own
    scenario = scenario_of(whole)
    for players in range(1, min(len(scenario.seats), MOST_PLAYERS) + 1):
        for problem in for_players(scenario, players).problems_of_mission():
            cause = Message("with %(count)s playing, %(cause)s", count=players, cause=problem.cause)
            raise Problem(cause)
    return scenario


def _check_names(file: _PackFile) -> None:
    for index, pick in enumerate(file.ready_made):
        _require(pick.pilot, file.pilots, "ready_made", index, "pilot")
        _require(pick.machine, file.machines, "ready_made", index, "machine")
        if any(pick.pilot == other.pilot for other in file.ready_made[:index]):
            cause = Message("%(id)s is listed twice", id=quoted(pick.pilot))
            raise Problem(cause, ["ready_made", index, "pilot"])
    ids = [episode.id for episode in file.episodes]
    for index, episode in enumerate(file.episodes):
        with problems_within("episodes", index):
            if episode.id in (NEXT, AGAIN, END, *ids[:index]):
                raise Problem(Message("the id %(id)s is taken", id=quoted(episode.id)), ["id"])
            _require(episode.on_win, (NEXT, AGAIN, END, *ids), "on_win")
            _require(episode.on_loss, (NEXT, AGAIN, END, *ids), "on_loss")
            _require_all(episode.rewards.machines, file.machines, "rewards", "machines")
            _require_all(episode.rewards.parts, file.feats, "rewards", "parts")
            for name, scene in episode.scenes.items():
                for number, line in enumerate(scene):
                    _require(line.speaker, file.speakers, name, number, "speaker")


def _require_all(keys: Iterable[str], defined: Container[str], *place: str) -> None:
    for index, key in enumerate(keys):
        _require(key, defined, *place, index)


def _require(key: str | None, defined: Container[str], *place: str | int) -> None:
    if key is not None and key not in defined:
        raise Problem(Message("the file does not define %(key)s", key=quoted(key)), place)


def write_pack(pack: Pack, picture: Callable[[str], bytes | None]) -> bytes:
    """`picture` gives the picture that has an id. They are numbered afresh in the file."""
    document = _document(pack)
    used = dict.fromkeys(key for _, key in named_pictures(document))
    found = {key: data for key in used if (data := picture(key))}
    numbered = {key: f"p{number}" for number, key in enumerate(found, 1)}
    rename_pictures(document, used | numbered)
    document["pictures"] = {numbered[key]: b64encode(data).decode() for key, data in found.items()}
    filled = {key: value for key, value in document.items() if value}
    return json.dumps(filled, ensure_ascii=False, indent=1).encode()


def _document(pack: Pack) -> Document:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": pack.title,
        "labels": dict(pack.labels),
        "summary": pack.summary,
        "summaries": dict(pack.summaries),
        "intermission": pack.intermission,
        "machines": {key: machine_document(sheet) for key, sheet in pack.machines.items()},
        "pilots": {key: pilot_document(sheet) for key, sheet in pack.pilots.items()},
        "feats": {feat.name: feat_document(feat) for feat in pack.feats},
        "ready_made": list(map(_without_defaults, pack.ready_made)),
        "speakers": {key: _without_defaults(speaker) for key, speaker in pack.speakers.items()},
        "episodes": [
            _without_defaults(each) | {"battle": json.loads(write_scenario(pack.battles[each.id]))}
            for each in pack.episodes
        ],
    }


def _without_defaults(value: object) -> Document:
    adapter = TypeAdapter(type(value))
    document: Document = adapter.dump_python(value, mode="json", exclude_defaults=True)
    return document
