"""Holds a form as it was submitted, so that a refused one can be shown again with its errors."""

from collections.abc import Iterable, Mapping
from zlib import crc32

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request

from app.formats.amounts import whole_number
from app.locales.language import Language, Message
from app.rules.labels import Labels, label

LARGEST_FILE_MB = 25
LARGEST_UPLOAD_MB = LARGEST_FILE_MB + 1  # with the rest of its form
WHOLE_FORM = ""  # the key of an error that belongs to no one field
NOT_A_CHOICE = Message("choose one of these")

_EDIT_CONFLICT = Message(
    "Somebody else saved this while you were editing. What they saved is marked below;"
    " save again to replace it with yours."
)


class TypedForm:
    """A form's text and errors, which templates read. `form_models` turns the text into values."""

    def __init__(self, values: FormData) -> None:
        self._values = values
        self._texts = _texts_in(values)
        self.errors: dict[str, Message] = {}
        self.now_saved: dict[str, list[str]] = {}  # what another editor saved, where it differs

    @classmethod
    def showing(cls, values: Mapping[str, object]) -> "TypedForm":
        """Makes a form to show. A list gives several values, and True gives a ticked box."""
        return cls(
            FormData(
                [
                    (field, "on" if value is True else str(value))
                    for field, given in values.items()
                    for value in (given if isinstance(given, list | tuple) else [given])
                    if value is not None and value is not False
                ]
            )
        )

    def __getitem__(self, field: str) -> str:
        return next(reversed(self.all(field)), "")

    def __contains__(self, field: str) -> bool:
        return field in self._values

    def all(self, field: str) -> list[str]:
        return list(self._texts.get(field, ()))

    def fields(self) -> Iterable[str]:
        return self._values.keys()

    def set(self, field: str, value: object) -> None:
        others = [item for item in self._values.multi_items() if item[0] != field]
        self._values = FormData([*others, (field, str(value))])
        self._texts[field] = [str(value)]

    def refuse(self, field: str, cause: Message) -> None:
        self.errors.setdefault(field, cause)

    def mark_conflict(self, saved: "TypedForm") -> None:
        """Marks each field that somebody else has just saved differently. Saving again wins."""
        self.set("revision", saved["revision"])
        self.refuse(WHOLE_FORM, _EDIT_CONFLICT)
        for field in {*self.fields(), *saved.fields()}:
            theirs = saved.all(field)
            if _normalized(theirs) != _normalized(self.all(field)):
                self.now_saved[field] = theirs
                shown = ", ".join(theirs) or "—"
                self.refuse(field, Message("Now saved: %(value)s", value=shown))

    @property
    def revision(self) -> int:
        """The revision that the form was loaded from, or 0, which is never the current one."""
        return whole_number(self["revision"]) or 0

    def has_file(self, field: str) -> bool:
        """Whether a file was chosen, even an empty one."""
        upload = self._values.get(field)
        return isinstance(upload, UploadFile) and bool(upload.filename or upload.size)

    async def file(self, field: str) -> bytes:
        upload = self._values.get(field)
        return await upload.read() if isinstance(upload, UploadFile) else b""


def language_fields(field: str, plain: str, labels: Labels, reader: Language) -> dict[str, str]:
    """A field for each language. Text that is the same in all fills only the reader's field."""
    shown = {each: label(plain, labels, each) for each in Language}
    alike = len(set(shown.values())) == 1
    return {f"{field}_{each}": text for each, text in shown.items() if each is reader or not alike}


def revision_of(*shown: object) -> int:
    """A revision for part of a record, so that a change to the rest is no edit conflict."""
    return crc32(repr(shown).encode()) + 1


def _texts_in(values: FormData) -> dict[str, list[str]]:
    """Indexes the text fields, since `getlist` scans them all and a form may have thousands."""
    texts: dict[str, list[str]] = {}
    for field, value in values.multi_items():
        if isinstance(value, str):
            texts.setdefault(field, []).append(value)
    return texts


def _normalized(values: Iterable[str]) -> list[str]:
    """Ignores the order of ticked boxes, and the line endings that a browser changes."""
    return sorted("\n".join(value.strip().splitlines()) for value in values if value.strip())


async def typed_form(request: Request, largest_mb: int | None = None) -> TypedForm:
    """Reads the request's form. Pass `largest_mb` only after checking who is asking."""
    if largest_mb:
        request.state.largest_body_mb = largest_mb
    form = TypedForm(await request.form(max_fields=5000))
    request.state.typed_form = form  # so that an error page can offer to send it again
    return form
