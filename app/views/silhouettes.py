"""Which drawing of `static/symbols.svg` stands for a machine."""

from app.locales.language import Message
from app.rules.machines import Environment, Machine, Size

SILHOUETTES = {
    "grunt": Message("Trooper"),
    "hero": Message("Hero"),
    "ace": Message("Ace"),
    "flyer": Message("Fighter"),
    "amphibious": Message("Amphibian"),
    "large": Message("Heavy"),
    "ship": Message("Ship"),
}


def silhouette_of(machine: Machine, *, awakened: bool = False) -> str:
    """The one that its sheet names, or else the one that suits it best."""
    if machine.silhouette in SILHOUETTES:
        return machine.silhouette
    if machine.size is not Size.NORMAL:
        return machine.size.value
    if Environment.AIR in machine.suited:
        return "flyer"
    if Environment.UNDERWATER in machine.suited:
        return "amphibious"
    if awakened:
        return "ace"
    beams = any(weapon.effect == "beam" for weapon in machine.aimed_weapons)
    return "hero" if beams else "grunt"
