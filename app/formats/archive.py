"""Reads a campaign's export, a zip file, a piece at a time so that memory stays bounded."""

import codecs
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import Field, TypeAdapter

from app.formats.documents import Entry, parse, validate
from app.formats.problems import Problem, problems_within
from app.locales.language import Message

FORMAT = "sortie-campaign"
VERSION = 3
MANIFEST = "manifest.json"

# These limit an upload. `sortie import` has none, since an export has none.
LARGEST_ARCHIVE_MB = 500
LARGEST_UNPACKED_MB = 4000
LARGEST_PIECE_MB = 8  # a row, a picture, or the zip's own list of files
MOST_ROWS = 500_000

NEWER = Message("this was exported by a newer Sortie; upgrade this server to import it")
_NOT_AN_EXPORT = Message("this is not a campaign exported by Sortie")
_DAMAGED = Message("this zip file is damaged or cut short; download or copy it again")
_MB = 1024 * 1024


class Manifest(Entry):
    format: str = FORMAT
    version: int = VERSION
    tables: dict[str, Annotated[int, Field(ge=0)]]  # how many rows each has


_MANIFEST = TypeAdapter(Manifest)


def table_file(table: str) -> str:
    return f"tables/{table}.jsonl"


def picture_file(picture: str) -> str:
    return f"pictures/{picture}.webp"


class Archive:
    def __init__(self, file: BinaryIO, *, limited: bool = True) -> None:
        self._limited = limited
        with _unzipping():
            _require_a_zip(file)
            self._zip = ZipFile(_SmallReads(file) if limited else file)
        entries = self._zip.infolist()
        if limited and sum(entry.file_size for entry in entries) > LARGEST_UNPACKED_MB * _MB:
            cause = Message("this unpacks to more than %(size)s MB", size=LARGEST_UNPACKED_MB)
            raise _too_large(cause)
        # Zipped again by a file manager, it may have gained a folder around it, and backslashes.
        self._entries = {entry.filename.replace("\\", "/"): entry for entry in entries}
        manifests = [name for name in self._entries if name.rpartition("/")[2] == MANIFEST]
        if not manifests:
            raise Problem(_NOT_AN_EXPORT)
        if len(manifests) > 1:
            raise Problem(Message("this holds several exports; import one at a time"))
        self._folder = manifests[0].removesuffix(MANIFEST)
        manifest = _read_manifest(self.whole(MANIFEST))
        self.version, self.tables = manifest.version, manifest.tables
        if limited and sum(self.tables.values()) > MOST_ROWS:
            raise _too_large(Message("this has more than %(most)s rows", most=MOST_ROWS))

    def whole(self, name: str) -> bytes:
        with self._open(name) as file:
            return self._piece(file.read, name)

    def lines(self, table: str) -> Iterator[bytes]:
        """Yields a table's rows, and checks their number against the manifest."""
        if table not in self.tables:
            return
        name, promised = table_file(table), self.tables[table]
        miscounted = Message("the manifest says that this has %(count)s rows", count=promised)
        with self._open(name) as file:
            for _ in range(promised):
                line = self._piece(file.readline, name)
                if not line:
                    raise Problem(miscounted, [name])
                yield line.removeprefix(codecs.BOM_UTF8)
            rest = self._piece(file.read, name)
            if rest.removeprefix(codecs.BOM_UTF8).strip():
                raise Problem(miscounted, [name])

    def _piece(self, read: Callable[[int], bytes], name: str) -> bytes:
        if not self._limited:
            return read(-1)
        piece = read(LARGEST_PIECE_MB * _MB + 1)
        if len(piece) > LARGEST_PIECE_MB * _MB:
            cause = Message("this has a row or a picture over %(size)s MB", size=LARGEST_PIECE_MB)
            raise _too_large(cause).within(name)
        return piece

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        entry = self._entries.get(self._folder + name)
        if entry is None:
            raise Problem(Message("this is missing from the zip file"), [name])
        # The other methods unpack a whole block at once, however large it turns out.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & 1:
            raise Problem(Message("zip it again in the ordinary way, without a password"))
        with _unzipping(), self._zip.open(entry) as file:
            yield file


class _SmallReads:
    """Limits each read, since `ZipFile` reads its list of files at whatever size the zip claims."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > (LARGEST_PIECE_MB + 1) * _MB:
            raise _too_large(Message("this holds too many files"))
        return self._file.read(size)


def _require_a_zip(file: BinaryIO) -> None:
    file.seek(0)
    start = file.read(2)
    if start != b"PK":
        raise Problem(_NOT_AN_EXPORT if start else Message("this is empty"))


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise Problem(_DAMAGED) from None


def _too_large(cause: Message) -> Problem:
    advice = Message("%(cause)s; import it on the server with “sortie import FILE”")
    return Problem(advice.fill(cause=cause))


def _read_manifest(data: bytes) -> Manifest:
    with problems_within(MANIFEST):
        document = parse(data)
    if document.get("format") != FORMAT:
        raise Problem(_NOT_AN_EXPORT)
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Problem(NEWER)
    with problems_within(MANIFEST):
        return validate(_MANIFEST, document)
