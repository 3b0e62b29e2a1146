"""The work that every server would repeat: importing Sortie, and compiling its templates."""

import gc
from tempfile import TemporaryDirectory

from jinja2 import FileSystemBytecodeCache

import app.cli.serve  # noqa: F401
from app.web import rendering
from app.web.routers import routers

_compiled = TemporaryDirectory(prefix="sortie-templates-")
_plain_environment = rendering._environment


def _caching_environment(language, *others):
    """Each language has its own files, since Jinja applies filters to constants as it compiles."""
    environment = _plain_environment(language, *others)
    environment.bytecode_cache = FileSystemBytecodeCache(_compiled.name, f"{language}-%s")
    return environment


rendering._environment = _caching_environment
list(routers())
gc.freeze()  # Or a fork's first collection would copy all of it.
