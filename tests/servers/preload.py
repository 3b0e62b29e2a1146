"""The work that every forked server would repeat: imports, data, models and templates."""

import gc
from importlib import import_module

from sqlalchemy.orm import configure_mappers

from app import workers
from app.content.catalogue import shipped_feats, shipped_machines
from app.content.scenarios import shipped_scenarios
from app.locales.language import Language, translations
from app.store import snapshots
from app.store.repositories import REPOSITORIES
from app.web.routers import routers
from tests.servers.templates import share_compiled_templates

share_compiled_templates()
workers._lower_priority = lambda: None  # Or the other tests would leave a worker no time.
list(routers())
translations(Language.ZH)
for module in (
    *("app.cli.serve", "app.formats.groups.svg_to_png", "alembic.command", "alembic.config"),
    *("chardet", "numpy", "openpyxl", "PIL.Image", "segno"),
):
    import_module(module)
for prepare in (shipped_feats, shipped_machines, shipped_scenarios, configure_mappers):
    prepare()
_adapters = snapshots._states(), snapshots._events(), [each._adapter for each in REPOSITORIES]
gc.freeze()  # Or a fork's first collection would copy all of it.
