"""The part of a mission that players know of, now or in a replay."""

from dataclasses import replace

from app.formats.mission import NO_MISSION, Mission


def known_to_players(mission: Mission) -> Mission:
    """The objectives and zones that are not secret, and no trigger."""
    if not (mission.objectives or mission.zones):
        return NO_MISSION
    return Mission(
        zones={name: zone for name, zone in mission.zones.items() if not zone.secret},
        objectives=tuple(each for each in mission.active_objectives if not each.secret),
    )


def with_secrets_of(now: Mission, then: Mission) -> Mission:
    """An earlier mission, with each zone and objective that is secret now marked as secret.

    Objectives are matched by their text, since an edit may have reordered them.
    """
    zones = {name for name, zone in now.zones.items() if zone.secret}
    texts = {each.text for each in now.objectives if each.secret}
    texts -= {each.text for each in now.objectives if not each.secret}
    return replace(
        then,
        zones={
            name: replace(zone, secret=True) if name in zones else zone
            for name, zone in then.zones.items()
        },
        objectives=tuple(
            each.model_copy(update={"secret": True}) if each.text in texts else each
            for each in then.objectives
        ),
    )
