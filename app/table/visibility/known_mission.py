"""The part of a mission that a player's unit may be flown by."""

from app.formats.mission import NO_MISSION, Mission


def known_to_players(mission: Mission) -> Mission:
    """The objectives and zones that are not secret, and no trigger."""
    if not (mission.objectives or mission.zones):
        return NO_MISSION
    return Mission(
        zones={name: zone for name, zone in mission.zones.items() if not zone.secret},
        objectives=tuple(each for each in mission.active_objectives if not each.secret),
    )
