"""The work that every forked server would repeat: imports, data, models and templates."""

import gc
from contextlib import suppress
from importlib import import_module
from tempfile import TemporaryDirectory

from jinja2 import FileSystemBytecodeCache
from sqlalchemy.orm import configure_mappers

from app import workers
from app.content.catalogue import shipped_feats, shipped_machines
from app.content.scenarios import shipped_scenarios
from app.locales.language import Language, translations
from app.store import snapshots
from app.store.repositories import REPOSITORIES
from app.web import rendering
from app.web.routers import routers

_compiled = TemporaryDirectory(prefix="sortie-templates-")
_plain_environment = rendering._environment


class _Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        with suppress(OSError):  # Some tests forbid the server to write.
            super().dump_bytecode(bucket)


def _caching_environment(language, *others):
    """Each language has its own files, since Jinja applies filters to constants as it compiles."""
    environment = _plain_environment(language, *others)
    environment.bytecode_cache = _Cache(_compiled.name, f"{language}-%s")
    return environment


rendering._environment = _caching_environment
workers._lower_priority = lambda: None  # Or the other tests would leave a worker no time.
list(routers())
translations(Language.ZH)
for module in ("app.cli.serve", "alembic.command", "alembic.config", "numpy", "PIL.Image", "segno"):
    import_module(module)
import_module("chardet")
for prepare in (shipped_feats, shipped_machines, shipped_scenarios, configure_mappers):
    prepare()
_adapters = snapshots._states(), snapshots._events(), [each._adapter for each in REPOSITORIES]
gc.freeze()  # Or a fork's first collection would copy all of it.
