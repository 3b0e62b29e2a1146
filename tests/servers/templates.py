"""The processes of one test run compile each template once between them."""

import atexit
import os
from contextlib import suppress
from tempfile import TemporaryDirectory

from jinja2 import FileSystemBytecodeCache

from app.web import rendering

_FOLDER_VARIABLE = "COMPILED_TEMPLATES"


class _Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        with suppress(OSError):  # Some tests forbid the server to write.
            super().dump_bytecode(bucket)


def share_compiled_templates():
    """Each language has its own files, since Jinja applies filters to constants as it compiles."""
    plain_environment, folder = rendering._environment, _shared_folder()

    def caching_environment(language, *others):
        environment = plain_environment(language, *others)
        environment.bytecode_cache = _Cache(folder, f"{language}-%s")
        return environment

    rendering._environment = caching_environment


def _shared_folder():
    """The first process makes it, and its descendants inherit the variable."""
    if _FOLDER_VARIABLE not in os.environ:
        folder = TemporaryDirectory(prefix="sortie-templates-", ignore_cleanup_errors=True)
        atexit.register(folder.cleanup)
        os.environ[_FOLDER_VARIABLE] = folder.name
    return os.environ[_FOLDER_VARIABLE]
