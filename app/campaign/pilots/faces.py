"""The face of a pilot who chose none."""

from zlib import crc32

from app.rules.pilots import Face, Pilot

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


def face_of(pilot: Pilot) -> Face:
    """Without a choice it follows from the name, so that it stays as the pilot's scores grow."""
    if pilot.face:
        return pilot.face
    if not pilot.named:
        return Face.SOLDIER
    return _USUAL_FACES[crc32(pilot.name.encode()) % len(_USUAL_FACES)]
