"""Which drawing of `static/symbols.svg` stands for a machine."""

from app.locales.language import Message
from app.rules.machines import Environment, Machine, Size

SILHOUETTES = {
    "grunt": Message("Trooper"),
    "guard": Message("Shield bearer"),
    "hero": Message("Hero"),
    "ace": Message("Ace"),
    "lancer": Message("Lancer"),
    "hover": Message("Hover suit"),
    "sniper": Message("Sniper suit"),
    "cannon": Message("Artillery"),
    "tank": Message("Tank"),
    "pod": Message("Pod"),
    "amphibious": Message("Amphibian"),
    "clawed": Message("Clawed amphibian"),
    "flyer": Message("Fighter"),
    "bomber": Message("Bomber"),
    "large": Message("Heavy"),
    "remote": Message("Mobile armour"),
    "ship": Message("Ship"),
    "cruiser": Message("Cruiser"),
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
