"""The campaign that ships with Sortie. It is an adventure pack, kept as a file for each episode."""

from functools import cache

from app.content.files import catalogue_feats, catalogue_machines, read_content, with_terrains
from app.formats.documents import Document
from app.formats.pack import Pack, pack_of

_FOLDER = "dead-letters"


@cache
def shipped_pack() -> Pack:
    return pack_of(shipped_pack_document())


def shipped_pack_document() -> Document:
    """The whole pack, as a GM could import it."""
    pack, own_machines, pilots = map(_read, ("pack", "machines", "pilots"))
    episodes = [_read(key) for key in pack["episodes"]]
    named = [unit["machine"] for each in episodes for unit in each["battle"]["units"]]
    machines = catalogue_machines(named + _rewards(episodes, "machines")) | own_machines
    return pack | {
        "machines": machines,
        "pilots": pilots,
        "feats": catalogue_feats(machines, pilots, _rewards(episodes, "parts")),
        "episodes": [each | {"battle": with_terrains(each["battle"])} for each in episodes],
    }


def _read(name: str) -> Document:
    return read_content(f"{_FOLDER}/{name}")


def _rewards(episodes: list[Document], kind: str) -> list[str]:
    return [key for each in episodes for key in each.get("rewards", {}).get(kind, ())]
