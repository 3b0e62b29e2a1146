"""The picture that stands for a pilot."""

from typing import TypedDict
from zlib import crc32

from app.rules.pilots import Face, Pilot


class Portrait(TypedDict):
    """Drawn by `face` in parts/faces.html, and by `drawPortrait` in battle/portrait.js."""

    face: str
    picture: str | None  # the id of an upload, which is shown in place of the face


UNKNOWN = Portrait(face="unknown", picture=None)

# Changing this list changes the face of every pilot who chose none.
_USUAL_FACES = (
    Face.ROOKIE,
    Face.ACE,
    Face.VETERAN,
    Face.SCOUT,
    Face.RIVAL,
    Face.HOTHEAD,
    Face.DUELIST,
    Face.DREAMER,
    Face.RACER,
    Face.CADET,
    Face.RAIDER,
)


def portrait_of(pilot: Pilot) -> Portrait:
    return Portrait(face=pilot.face or usual_face(pilot), picture=pilot.portrait)


def usual_face(pilot: Pilot) -> Face:
    """For a pilot who chose none. It follows from the name, so it stays as their scores grow."""
    if not pilot.named:
        return Face.SOLDIER
    return _USUAL_FACES[crc32(pilot.name.encode()) % len(_USUAL_FACES)]
