"""A real `sortie serve` process, and its API as a script would use it."""

from tests.servers.answers import awaited, of_kind, prompt_tokens, refusal, socket_refusal
from tests.servers.commands import SORTIE, clean_environment, sortie_after
from tests.servers.members import Campaign, Member, bearer
from tests.servers.process import Server
from tests.servers.visitors import Visitor
from tests.servers.waiting import PATIENCE, at_once, eventually, next_frame, until_closed

__all__ = [
    "PATIENCE",
    "SORTIE",
    "Campaign",
    "Member",
    "Server",
    "Visitor",
    "at_once",
    "awaited",
    "bearer",
    "clean_environment",
    "eventually",
    "next_frame",
    "of_kind",
    "prompt_tokens",
    "refusal",
    "socket_refusal",
    "sortie_after",
    "until_closed",
]
