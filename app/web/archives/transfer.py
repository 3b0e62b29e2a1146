"""Exporting and importing as jobs, for the pages and the API alike."""

import asyncio
import os
import re
import weakref
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from fastapi import Request
from starlette.responses import StreamingResponse

from app.content.catalogue import shipped_feats
from app.store import campaigns
from app.store.archives.pieces import ImportedCampaign, store_pieces
from app.store.archives.tasks import exported_chunks, uploaded_pieces
from app.store.database import Database
from app.table.viewer import Viewer
from app.web.outgoing.responses import download_headers
from app.web.shared.jobs import ProgressPage, members_result, result_of
from app.web.site import Site
from app.workers import Worker, chunks_of

_HOST = "host"  # Imports belong to no campaign, so they take turns under this name.


class SharedFile:
    """A temporary file that is closed, and so deleted, when no request or job has it any more."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        weakref.finalize(self, file.close)

    @classmethod
    def outliving(cls, upload: IO[bytes]) -> "SharedFile":
        """The same file, still open after its request has closed it."""
        descriptor = os.dup(upload.fileno())
        upload.flush()
        return cls(os.fdopen(descriptor, "rb"))

    async def chunks(self) -> AsyncIterator[bytes]:
        for chunk in chunks_of(self.file):
            yield chunk
            await asyncio.sleep(0)


@dataclass(frozen=True, slots=True)
class _Export:
    database_file: Path
    reader: Viewer
    rescuing: bool

    def __call__(self, worker: Worker) -> SharedFile:
        """Takes the whole file before any is sent, so a failure is an error, not half a file."""
        export = SharedFile(TemporaryFile())  # noqa: SIM115
        chunks = worker.stream(exported_chunks, self.database_file, self.reader, self.rescuing)
        export.file.writelines(chunks)
        export.file.flush()
        return export


@dataclass(frozen=True, slots=True)
class Import:
    """The invite identifies the request, so a request that is sent twice imports once."""

    database: Database
    invite: str
    upload: SharedFile | None = field(default=None, compare=False)  # None only to find the job

    def __call__(self, worker: Worker) -> ImportedCampaign:
        assert self.upload
        if done := self.database.read(campaigns.by_invite, self.invite):
            token = self.database.write_and_wait(campaigns.gm_token, done.id)
            return ImportedCampaign(done.id, token or "", is_copy=False)
        arguments = self.database.file, self.invite, list(shipped_feats().values())
        pieces = worker.stream(uploaded_pieces, *arguments, file=self.upload.file)
        return store_pieces(self.database, pieces)


async def export_response(
    site: Site,
    request: Request,
    viewer: Viewer,
    *,
    rescuing: bool = False,
    shown: ProgressPage | None = None,
) -> StreamingResponse:
    work = _Export(site.database.file, viewer, rescuing)
    export = await members_result(site, request, viewer, work, shown)
    name = re.sub(r'[\\/:*?"<>|]', "_", site.database.read(campaigns.by_id, viewer.campaign).name)
    ending = f"{datetime.now(UTC):%Y-%m-%d}.zip"
    headers = download_headers(f"sortie-{ending}", f"{name[:60]}-{ending}")
    headers["content-length"] = str(export.file.seek(0, os.SEEK_END))
    return StreamingResponse(export.chunks(), media_type="application/zip", headers=headers)


async def import_upload(
    site: Site,
    request: Request,
    file: IO[bytes] | None,
    invite: str,
    shown: ProgressPage | None = None,
) -> ImportedCampaign:
    """With no file, it waits for the import that is under way with this invite."""
    work = Import(site.database, invite, SharedFile.outliving(file) if file else None)
    return await result_of(site, request, _HOST, work, shown)
