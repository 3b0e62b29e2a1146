"""What every server imports as it starts, and nothing that it keeps."""

import gc

import app.cli.serve  # noqa: F401
from app.web.routers import routers

list(routers())
gc.freeze()  # Or a fork's first collection would copy all of it.
