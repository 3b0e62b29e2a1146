"""Adds a pack to a campaign's story. If two names clash, the pack's is renamed."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from app.campaign.feats import copy_of, name_in_use
from app.campaign.story.story import Story
from app.formats.episodes import MOST_EPISODES, MOST_READY_MADE, MOST_SPEAKERS, Episode, Scene
from app.formats.pack import Pack
from app.formats.problems import Problem
from app.formats.scenario import Scenario
from app.formats.writing import unused_name
from app.locales.language import Message
from app.rules.board import CustomTerrain
from app.rules.feats import Feat
from app.rules.machines import Machine
from app.rules.pilots import Pilot

Value = TypeVar("Value")


def with_pack(story: Story, pack: Pack, new_id: Callable[[str], str]) -> Story:
    """Its episodes go last. `new_id` turns each of the pack's keys into one that is not in use."""

    def rekeyed(values: Mapping[str, Value]) -> dict[str, Value]:
        return {new_id(key): value for key, value in values.items()}

    def scene(lines: Scene) -> Scene:
        return tuple(replace(each, speaker=each.speaker and new_id(each.speaker)) for each in lines)

    def episode(old: Episode) -> Episode:
        return Episode(
            new_id(old.id),
            before=scene(old.before),
            after_win=scene(old.after_win),
            after_loss=scene(old.after_loss),
            on_win=new_id(old.on_win) if old.on_win in pack.battles else old.on_win,
            on_loss=new_id(old.on_loss) if old.on_loss in pack.battles else old.on_loss,
            rewards=replace(old.rewards, machines=tuple(map(new_id, old.rewards.machines))),
        )

    ready_made = (
        replace(pick, pilot=new_id(pick.pilot), machine=new_id(pick.machine))
        for pick in pack.ready_made
    )
    if not story.title:
        story = replace(story, title=pack.title, labels=pack.labels)
        story = replace(story, summary=pack.summary, summaries=pack.summaries)
    story = replace(
        story,
        episodes=(*story.episodes, *map(episode, pack.episodes)),
        speakers={**story.speakers, **rekeyed(pack.speakers)},
        ready_made=(*story.ready_made, *ready_made)[:MOST_READY_MADE],
        machines={**story.machines, **rekeyed(pack.machines)},
        pilots={**story.pilots, **rekeyed(pack.pilots)},
        feats=tuple(dict.fromkeys((*story.feats, *pack.feats))),
    )
    check_size(story)
    return story


def check_size(story: Story) -> None:
    if len(story.episodes) > MOST_EPISODES:
        raise Problem(Message("a story has at most %(most)s episodes", most=MOST_EPISODES))
    if len(story.speakers) > MOST_SPEAKERS:
        raise Problem(Message("a story has at most %(most)s speakers", most=MOST_SPEAKERS))


def without_clashes(
    pack: Pack, feats: Collection[Feat], terrains: Collection[CustomTerrain]
) -> tuple[Pack, dict[str, str]]:
    """Numbers each feat and terrain that differs from the campaign's of its name.

    One would otherwise take the other's place in a battle. Also returns the new names, by the old.
    """
    own_feats = [*pack.feats, *(feat for each in pack.battles.values() for feat in each.feats)]
    new_feats: dict[Feat, Feat] = {}
    taken = list(feats)
    for feat in dict.fromkeys(own_feats):
        if name_in_use(feat, (other for other in taken if other != feat)):
            new_feats[feat] = copy_of(feat, {*taken, *own_feats})
        taken.append(new_feats.get(feat, feat))
    boards = (battle.board for battle in pack.battles.values())
    new_terrains = _renamed_terrains(
        [t for each in boards for t in each.terrains.values()], terrains
    )

    def battle(old: Scenario) -> Scenario:
        names = _FeatNames(old.feats, new_feats)
        signs = {sign: new_terrains.get(each, each) for sign, each in old.board.terrains.items()}
        return replace(
            old,
            board=replace(old.board, terrains=signs),
            machines=names.in_machines(old.machines),
            pilots=names.in_pilots(old.pilots),
            feats=names.feats,
        )

    names = _FeatNames(pack.feats, new_feats)
    pack = replace(
        pack,
        battles={key: battle(each) for key, each in pack.battles.items()},
        episodes=tuple(
            replace(each, rewards=replace(each.rewards, parts=names.of(each.rewards.parts)))
            for each in pack.episodes
        ),
        machines=names.in_machines(pack.machines),
        pilots=names.in_pilots(pack.pilots),
        feats=names.feats,
    )
    renamed = {old.name: new.name for old, new in new_feats.items()}
    return pack, renamed | {old.name: new.name for old, new in new_terrains.items()}


def _renamed_terrains(
    own: Collection[CustomTerrain], others: Collection[CustomTerrain]
) -> dict[CustomTerrain, CustomTerrain]:
    theirs = {each.name for each in others}
    taken = theirs | {each.name for each in own}
    return {
        each: replace(each, name=unused_name(each.name, taken, "{name} {number}"))
        for each in own
        if each.name in theirs and each not in others
    }


class _FeatNames:
    """Applies `replacements` to a list of feats, and maps their old names to the new."""

    def __init__(self, feats: Iterable[Feat], replacements: Mapping[Feat, Feat]) -> None:
        kept = {feat.name: replacements.get(feat, feat) for feat in feats}
        self._new = {old: feat.name for old, feat in kept.items()}
        self.feats = tuple(
            replace(feat, requires=replace(feat.requires, feats=self.of(feat.requires.feats)))
            for feat in kept.values()
        )

    def of(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self._new.get(name, name) for name in names)

    def in_machines(self, sheets: Mapping[str, Machine]) -> dict[str, Machine]:
        return {key: replace(m, abilities=self.of(m.abilities)) for key, m in sheets.items()}

    def in_pilots(self, sheets: Mapping[str, Pilot]) -> dict[str, Pilot]:
        return {key: replace(p, feats=self.of(p.feats)) for key, p in sheets.items()}
