"""A story with no GM, for a group that is not online together."""

import pytest

from tests.web.story.test_without_gm import Group


@pytest.fixture
def group(campaign):
    return Group(campaign)


def pace_of(group, battle):
    view = group.mei.view(battle)
    return view["pace"], view["deadline"]


@pytest.mark.parametrize(("count", "deadline"), [(1, None), (2, 86_400)])
def test_only_a_player_who_keeps_another_waiting_has_a_deadline(group, count, deadline):
    battle = group.start(pace="post", flying=[group.mei.id, group.bo.id][:count])
    assert pace_of(group, battle) == ("post", deadline)


def test_any_player_changes_the_pace_of_the_battle_under_way(group):
    battle, episode = group.start(), f"/story/episodes/{group.story.ids[0]}"
    address = f"{group.home}/story/battles/{battle}/pace"

    for offer, pace, deadline in ("Go on by post", "post", 86_400), ("Go on live", "live", None):
        assert offer in group.reads(episode)
        assert group.bo.visitor().post(address, data={"pace": pace}).is_redirect
        assert pace_of(group, battle) == (pace, deadline)

    assert group.page.post(address, data={"pace": "slow"}).status_code == 422


def test_a_player_who_missed_the_ending_is_led_to_it_even_once_the_next_battle_starts(group):
    assert "See how" not in group.reads()
    group.decide(battle := group.start(pace="post"), "a", "b")
    link = f'href="/b/{battle}/result">See how The Pass ended'
    assert link in group.reads()
    group.start(2)
    assert link in group.reads()
