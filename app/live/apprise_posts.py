"""Sends text to Discord, Telegram and the rest through Apprise, which is loaded only when used."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

_MOST_SECONDS = 20
# Threads of their own, so that a service that hangs takes none from play.
_SENDERS = ThreadPoolExecutor(max_workers=4, thread_name_prefix="apprise")
# Services read `@everyone`, `<@id>` and `<at …>` as mentions, even in plain text.
_NO_MENTIONS = str.maketrans("@<", "＠＜")


def without_secrets(address: str) -> str | None:
    """The address as it may be shown, or None if Apprise cannot read it."""
    import apprise

    service = apprise.Apprise.instantiate(address)
    if service is None:
        return None
    return str(service.url(privacy=True)).partition("?")[0]  # type: ignore[no-untyped-call]


def send(addresses: Sequence[str], text: str) -> bool:
    """Whether every service took it."""
    import apprise

    services = apprise.Apprise(asset=apprise.AppriseAsset(app_id="Sortie", app_desc="Sortie"))
    readable = services.add(list(addresses))
    body = text.translate(_NO_MENTIONS)
    taken = services.notify(body, body_format=apprise.NotifyFormat.TEXT, timeout=_MOST_SECONDS)
    return readable and bool(taken)


async def send_in_thread(addresses: Sequence[str], text: str) -> bool:
    return await asyncio.wrap_future(_SENDERS.submit(send, addresses, text))
