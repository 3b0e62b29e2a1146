import pytest

from app.live.pace import Pace, TooFast


def test_the_wait_ends_a_minute_after_the_oldest_however_often_it_is_tried():
    pace = Pace(2)
    pace.count("ann", 0)
    pace.count("ann", 10)
    for now, wait in [(20, 40), (59.5, 1)]:
        with pytest.raises(TooFast) as refused:
            pace.count("ann", now)
        assert refused.value.seconds == wait
    pace.count("ann", 60)
