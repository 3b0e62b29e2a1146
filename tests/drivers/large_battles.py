from tests.battle_files import battle_file


def large_battle(campaign):
    """Starts one with more units than a page lists. Returns it, and their ids in turn order."""
    file = battle_file("Ab") | {"map": 10 * [26 * "."]}
    first, second = file["units"]
    file["units"] = [
        (second if n % 2 else first) | {"id": f"u{n}", "at": [n % 26, n // 26]} for n in range(130)
    ]
    file["order"] = [unit["id"] for unit in file["units"]]
    return campaign.start(file), file["order"]
