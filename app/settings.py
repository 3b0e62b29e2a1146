"""How a server is set up: flags first, then SORTIE_* variables, then defaults."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SORTIE_",
        env_ignore_empty=True,
        str_strip_whitespace=True,  # On Windows, `set NAME=value && ...` keeps the space.
        frozen=True,
    )

    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"  # An empty one would let everyone in.
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    data: Path = Field(default_factory=lambda: user_data_path("sortie", appauthor=False))
    public_url: AnyHttpUrl | None = None
    host_key: str | None = None
    in_container: bool = False
    rate_limits: bool = True
    messages_a_minute: Annotated[int, Field(ge=1)] = 120  # from one member

    @property
    def public_origin(self) -> str | None:
        url = self.public_url
        return f"{url.scheme}://{urlsplit(str(url)).netloc}" if url else None

    @property
    def path_prefix(self) -> str:
        """The sub-path that a proxy serves us under, or nothing."""
        return (self.public_url.path or "").rstrip("/") if self.public_url else ""
