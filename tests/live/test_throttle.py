import pytest

from app.live.throttle import MOST_REMEMBERED, Rate, Throttle, TooFast
from app.settings import Settings


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def throttle_of(a_minute):
    clock = Clock()
    return Throttle(Settings(rate_limits=True, joins_a_minute=a_minute), clock), clock


def wait_for(throttle, who="ann"):
    with pytest.raises(TooFast) as refused:
        throttle.spend(Rate.JOINS, who)
    return refused.value.seconds


@pytest.mark.parametrize("a_minute", [1, 7, 12_000])
@pytest.mark.parametrize("uptime", [0.5, 3e7])
def test_exactly_a_minutes_allowance_may_be_spent_at_once(a_minute, uptime):
    throttle, clock = throttle_of(a_minute)
    clock.now = uptime
    for _ in range(a_minute):
        throttle.spend(Rate.JOINS, "ann")

    assert wait_for(throttle) >= 1
    throttle.spend(Rate.JOINS, "bo")
    throttle.spend(Rate.UPLOADS, "ann")


def test_it_refills_evenly_and_asking_again_does_not_lengthen_the_wait():
    throttle, clock = throttle_of(2)
    throttle.spend(Rate.JOINS, "ann")
    throttle.spend(Rate.JOINS, "ann")
    assert wait_for(throttle) == wait_for(throttle) == 30
    clock.now += 29.5
    assert wait_for(throttle) == 1
    clock.now += 0.5
    throttle.spend(Rate.JOINS, "ann")
    assert wait_for(throttle) == 30


def test_a_long_rest_saves_up_no_more_than_a_minutes_worth():
    throttle, clock = throttle_of(1)
    throttle.spend(Rate.JOINS, "ann")
    clock.now += 3600
    throttle.spend(Rate.JOINS, "ann")
    assert wait_for(throttle) == 60


def test_its_memory_is_bounded_by_forgetting_whoever_was_heard_from_longest_ago():
    throttle, _ = throttle_of(1)
    for who in range(MOST_REMEMBERED + 1):
        throttle.spend(Rate.JOINS, str(who))
    assert wait_for(throttle, "1") == 60
    throttle.spend(Rate.JOINS, "0")
