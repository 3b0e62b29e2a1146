"""The server's settings: flags first, then SORTIE_* variables, then defaults."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

_LOOPBACK = "127.0.0.1,::1,::ffff:127.0.0.1"
_PRIVATE = "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7"

USUAL_PACE = 1.2  # seconds between the autopilot's commands
LONGEST_HEAD_KB = 64  # a request's address and headers
LARGEST_BOT_FRAME_MB = 8  # An event can hold a whole forwarded conversation.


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
    autopilot_pace: Annotated[float, Field(ge=0, le=60)] = USUAL_PACE
    post_delay: Annotated[float, Field(gt=0, le=600)] = 1  # quiet seconds before a group's post
    trusted_proxies: str | None = None

    backup_minutes: Annotated[float, Field(ge=0, le=60 * 24 * 31)] = 60  # 0 turns them off.
    backups_kept: Annotated[int, Field(ge=1)] = 7
    backup_spare_mb: Annotated[int, Field(ge=0)] = 500  # of the disk, left free for play

    rate_limits: bool = True
    requests_a_minute: PositiveInt = 12_000
    costly_a_minute: PositiveInt = 120
    uploads_a_minute: PositiveInt = 60
    messages_a_minute: PositiveInt = 120
    joins_a_minute: PositiveInt = 200
    guesses_a_minute: PositiveInt = 60
    sockets_per_member: PositiveInt = 100

    @property
    def proxies(self) -> str:
        """The addresses whose X-Forwarded-For is trusted. A container's proxy has a private one."""
        usual = f"{_LOOPBACK},{_PRIVATE}" if self.in_container else _LOOPBACK
        return self.trusted_proxies or usual

    @property
    def public_origin(self) -> str | None:
        url = self.public_url
        return f"{url.scheme}://{urlsplit(str(url)).netloc}" if url else None

    @property
    def path_prefix(self) -> str:
        """The sub-path that a proxy serves us under, or nothing."""
        return (self.public_url.path or "").rstrip("/") if self.public_url else ""
