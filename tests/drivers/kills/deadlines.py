"""A battle by post that nobody plays, so every turn is taken by the autopilot at its deadline."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice, pairwise

from app.store import schedules
from tests.battle_files import battle_file, sturdy
from tests.drivers.kills.counts import Count
from tests.drivers.kills.writers import assert_same, stored_steps
from tests.drivers.pilots import stored
from tests.servers import of_kind

_DEADLINE = timedelta(seconds=1)  # the shortest there is
_UNITS = "AbCdEfGh"  # so many that the rounds do not reach the limit for an unattended battle
_TIRELESS = {"machine": {"en": 9000}, "pilot": {"named": False}}


class UnattendedBattle:
    """No request opens it after a restart, so only the scheduler can make it go on."""

    def __init__(self, campaign):
        self.campaign, gm = campaign, campaign.gm
        self.id = campaign.start(sturdy(battle_file(_UNITS, **dict.fromkeys(_UNITS, _TIRELESS))))
        for side in ("blue", "red"):
            gm.do(self.id, "side_orders", side=side, reaction="evade", cover="never")
        self.since = gm.do(self.id, "pace", pace="post", deadline=_DEADLINE.seconds)["step"]
        self.seen, self.overdue = [], 0

    def schedule(self):
        with stored(self.campaign) as session:
            schedule = schedules.of_battle(session, self.id)
        assert schedule, "a battle by post has lost its schedule"
        assert schedule.wake_at, "a battle by post has lost its deadline"
        return schedule

    def time_outs(self):
        """When the clock was started, and then each turn that was taken: its time and its unit."""
        (_, started, _), *steps = stored_steps(self.campaign.server, self.id, self.since - 1)
        taken = [
            (time, e["unit"]) for _, time, events in steps for e in of_kind("timed_out", events)
        ]
        return [
            (datetime.fromisoformat(time).replace(tzinfo=UTC), unit)
            for time, unit in [(started, None), *taken]
        ]

    def check(self, starts):
        """`starts` are the times at which the server was started again."""
        earlier, self.seen = self.seen, self.time_outs()
        assert_same(self.seen[: len(earlier)], earlier, "time-outs that were stored before")
        times, (_, *units) = zip(*self.seen, strict=True)
        assert_same(units, islice(cycle(_UNITS), len(units)), "turns taken at their deadlines")
        self.overdue = 0
        for opened, taken in pairwise(times):
            assert taken >= opened + _DEADLINE, f"a turn was taken after only {taken - opened}"
            start = next((start for start in starts if opened < start < taken), None)
            if start and start >= opened + _DEADLINE:
                assert taken >= start + _DEADLINE, "a deadline was not extended after an outage"
                self.overdue += 1
        (wait,) = self.schedule().waits  # It is read later, so it may be a later turn's.
        assert wait.since >= times[-1], "a deadline that was acted on is still due"
        assert wait.due <= datetime.now(UTC) + _DEADLINE, "a deadline was put off too far"

    def has_gone_on(self):
        return len(self.time_outs()) > len(self.seen)

    def counts(self):
        return Counter({Count.DEADLINES: len(self.seen) - 1, Count.OVERDUE_DEADLINES: self.overdue})
