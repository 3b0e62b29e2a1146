"""Battle files drawn as text, for tests that go through a server.

As in `boards.drawn`, a capital letter is a blue unit and a small one is red, in alphabetical order.
A keyword of its name changes the unit's entry; `machine` and `pilot` there change its own sheets.
"""

HAWK = {
    "name": "hawk",
    "effect": "physical",
    "method": "melee",
    "range": [1, 1],
    "dice": "35d10",
    "en": 8,
}
GUN = {**HAWK, "name": "gun", "method": "shooting", "range": [2, 4], "dice": "24d10", "ab": -2}
ZAKU = {
    "name": "Zaku II",
    "hp": 864,
    "en": 60,
    "attack": 13,
    "defense": 13,
    "mobility": 16,
    "move": 5,
    "shield": True,
    "suited": ["space", "ground"],
    "half_suited": ["underwater"],
    "weapons": [HAWK, GUN],
}
ROOKIE = {"melee": 5, "shooting": 5, "evasion": 5, "awakening": 5}


def battle_file(picture, *, order=None, **specs):
    file = {"format": 1, "title": "Drill", "map": [], "machines": {}, "pilots": {}, "units": []}
    for y, line in enumerate(picture.split()):
        row = ""
        for x, sign in enumerate(line):
            spec = dict(specs.get(sign, {}))
            row += spec.pop("under", ".") if sign.isalpha() else sign
            if sign.isalpha():
                file["machines"][sign] = ZAKU | spec.pop("machine", {})
                file["pilots"][sign] = {"name": f"Pilot {sign}"} | ROOKIE | spec.pop("pilot", {})
                side = "blue" if sign.isupper() else "red"
                entry = {"id": sign, "side": side, "machine": sign, "pilot": sign, "at": [x, y]}
                file["units"].append(entry | spec)
        file["map"].append(row)
    present = (unit["id"] for unit in file["units"] if not unit.get("hidden"))
    file["order"] = list(order or sorted(present, key=str.lower))
    return file


def sturdy(file):
    """The same battle with so much HP that no roll can fell anyone."""
    machines = {key: machine | {"hp": 100_000} for key, machine in file["machines"].items()}
    return file | {"machines": machines}


def standoff(**specs):
    """`A` is to act. After `STRIKE`, `b` is asked to react and `c` to cover."""
    picture = """
        Ab..
        .c..
        ...."""
    return sturdy(battle_file(picture, **specs))


STRIKE = {"do": "attack", "unit": "A", "weapon": "hawk", "targets": ["b"]}
