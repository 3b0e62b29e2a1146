"""The picture that stands for a pilot."""

from typing import TypedDict

from app.campaign.pilots.faces import face_of
from app.rules.pilots import Pilot


class Portrait(TypedDict):
    """Drawn by `face` in parts/faces.html, and by `drawPortrait` in battle/portrait.js."""

    face: str
    picture: str | None  # the id of an upload, which is shown in place of the face


UNKNOWN = Portrait(face="unknown", picture=None)


def portrait_of(pilot: Pilot) -> Portrait:
    return Portrait(face=face_of(pilot), picture=pilot.portrait)
