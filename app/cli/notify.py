"""`sortie notify`: the Apprise addresses of a campaign. The server calls them, so no page can."""

from collections.abc import Sequence
from pathlib import Path

from app.cli.campaigns import chosen_campaign, opened
from app.cli.terminal import read_settings, say, stop
from app.live.apprise_posts import send, without_secrets
from app.locales.language import Language, Message
from app.store import groups


def manage_addresses(
    campaign: str | None, to: Sequence[str], *, clear: bool, test: bool, data: Path | None
) -> None:
    if to and clear:
        stop("Give --to or --clear, not both.")
    for place, address in enumerate(to, 1):
        if len(address.splitlines()) != 1 or without_secrets(address) is None:
            stop(f"Apprise cannot read address {place}; one looks like discord://ID/TOKEN.")
    with opened(read_settings(data=data)) as database:
        chosen = chosen_campaign(database, campaign)
        if to or clear:
            database.write_and_wait(groups.set_addresses, chosen.id, list(dict.fromkeys(to)))
        group = database.read(groups.of_campaign, chosen.id)
    addresses = group.addresses.splitlines()
    say(f"{chosen.name} is posted to:" if addresses else f"{chosen.name} has no addresses.")
    words = Message("[%(name)s] Sortie will post here.", name=chosen.name)
    failed = False
    for address in addresses:
        sent = test and send([address], words.say(Language(group.language)))
        failed |= test and not sent
        outcome = "  sent" if sent else "  FAILED" if test else ""
        say(f"  {without_secrets(address) or 'one that Apprise cannot read'}{outcome}")
    if failed:
        stop("Check the failed address, and that this computer can reach its service.")
