"""A campaign's pilots with its machines and feats, and who may fly what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.campaign.hangar import HangarMachine, Standing
from app.campaign.pilots.pilot import Budget, CampaignPilot, Fate
from app.rules.feats import Feat


@dataclass(frozen=True, slots=True)
class Roster:
    pilots: Mapping[str, CampaignPilot]  # by id
    machines: Mapping[str, HangarMachine]  # by id
    feats: Mapping[str, Feat]  # by name
    starting: Budget
    deleted_feats: Mapping[str, Feat] = field(default_factory=dict)  # by name

    def feat(self, name: str) -> Feat:
        """Looks up a feat. A deleted one keeps its labels, but has no effect."""
        deleted = self.deleted_feats.get(name)
        return self.feats.get(name) or Feat(name, labels=deleted.labels if deleted else ())

    def free_machines(self, key: str) -> list[str]:
        """The machines that a player may put this pilot in: ours, with no other living pilot."""
        taken = {
            other.machine
            for other_key, other in self.pilots.items()
            if other_key != key and other.fate is not Fate.DEAD and not other.secret
        }
        return [
            machine_id
            for machine_id, machine in self.machines.items()
            if machine.standing is Standing.OURS and machine_id not in taken
        ]


def rivals(key: str, pilot: CampaignPilot, pilots: Mapping[str, CampaignPilot]) -> list[str]:
    """The pilots who must leave this pilot's machine. Only the GM's pilots can share one."""
    return [
        other_key
        for other_key, other in pilots.items()
        if other_key != key
        and pilot.machine is not None
        and other.machine == pilot.machine
        and (pilot.owner or other.owner)
    ]
