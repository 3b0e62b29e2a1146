"""The journal, as far as one member may read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.campaign.journal import Note, may_change, may_read
from app.campaign.kept import Kept
from app.table.viewer import Viewer
from app.views.people import People


@dataclass(frozen=True, slots=True)
class NoteView:
    id: str
    author: str
    written: datetime
    text: str
    gm_only: bool
    changeable: bool


def journal_of(notes: Sequence[Kept[Note]], viewer: Viewer, people: People) -> list[NoteView]:
    """Newest first."""
    return [
        NoteView(
            id=kept.id,
            author=people[kept.value.author].name,
            written=kept.created_at,
            text=kept.value.text,
            gm_only=kept.value.gm_only,
            changeable=may_change(viewer, kept.value),
        )
        for kept in reversed(notes)
        if may_read(viewer, kept.value)
    ]
