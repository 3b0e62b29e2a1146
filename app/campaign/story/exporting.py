"""Makes a pack of a campaign's story, with nothing of its members or its play."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from app.campaign.scenarios.assets import CampaignAssets, up_to_date
from app.campaign.story.importing import with_pack
from app.campaign.story.story import Story
from app.formats.pack import Pack
from app.formats.scenario import Scenario


def pack_from(
    story: Story, scenarios: Mapping[str, Scenario], assets: CampaignAssets, *, intermission: bool
) -> Pack:
    """It holds only what the episodes use, under keys that are not the campaign's ids."""
    machines = [pick.machine for pick in story.ready_made]
    machines += [key for episode in story.episodes for key in episode.rewards.machines]
    speaking = story.speaking
    pack = Pack(
        title=story.title,
        labels=story.labels,
        summary=story.summary,
        summaries=story.summaries,
        episodes=story.episodes,
        battles={key: _battle(scenarios[key], assets) for key in story.ids},
        speakers={key: each for key, each in story.speakers.items() if key in speaking},
        ready_made=story.ready_made,
        machines={key: story.machines[key] for key in machines},
        pilots={pick.pilot: story.pilots[pick.pilot] for pick in story.ready_made},
        feats=(),
        intermission=intermission,
    )
    used = {name for machine in pack.machines.values() for name in machine.abilities}
    used |= {name for pilot in pack.pilots.values() for name in pilot.feats}
    used |= {name for episode in story.episodes for name in episode.rewards.parts}
    feats = {feat.name: feat for feat in (*story.feats, *assets.feats) if feat.name in used}
    return _with_plain_keys(replace(pack, feats=tuple(feats.values())))


def _battle(scenario: Scenario, assets: CampaignAssets) -> Scenario:
    """A unit that belongs to a player becomes a seat."""
    scenario = up_to_date(scenario, assets).under(assets.rules)
    pieces = (
        replace(
            piece,
            seat=piece.seat or piece.owner in assets.players,
            owner=None,
            pilot_id=None,
            machine_id=None,
        )
        for piece in scenario.pieces
    )
    return replace(scenario, pieces=tuple(pieces), feats=(*scenario.feats, *assets.feats))


def _with_plain_keys(pack: Pack) -> Pack:
    keys = {
        **_numbered("speaker", pack.speakers),
        **_numbered("machine", pack.machines),
        **_numbered("pilot", pack.pilots),
        **_numbered("episode", pack.battles),
    }
    plain = with_pack(Story(), pack, keys.__getitem__)
    return replace(
        pack,
        episodes=plain.episodes,
        battles={keys[key]: battle for key, battle in pack.battles.items()},
        speakers=plain.speakers,
        ready_made=plain.ready_made,
        machines=plain.machines,
        pilots=plain.pilots,
    )


def _numbered(kind: str, keys: Iterable[str]) -> dict[str, str]:
    return {key: f"{kind}-{number}" for number, key in enumerate(keys, 1)}
