"""A battle by post that has no schedule gets one, although nobody opens it."""

from app.store import schedules
from tests.battle_files import battle_file
from tests.drivers.archives import exported, imported
from tests.posts import CAMPAIGN, DAY, GM, by_post

TOUGH = {"machine": {"hp": 100_000}}


def test_an_import_leaves_its_battle_by_post_due_to_be_woken(campaign):
    campaign.start(battle_file("Ab"))
    campaign.gm.do(campaign.start(battle_file("Ab")), "pace", pace="post")

    copy = imported(campaign.server, exported(campaign))

    query = "SELECT wake_at IS NOT NULL FROM schedule WHERE campaign_id = ?"
    assert campaign.server.sql(query, copy.id) == [(1,)]


@by_post
async def test_a_start_wakes_a_battle_by_post_that_has_no_schedule_and_no_other(post):
    for battle in "by-post", "live", "over":
        await post.start("A....b", battle=battle, order="bA", A=TOUGH, b=TOUGH)
    await post.send(GM, "pace", "live", pace="live")
    await post.send(GM, "finish", "over", winner="blue")
    await post.database.commit([schedules.storing(CAMPAIGN, "by-post", None)])
    post.news.clear()

    await post.restart(after=3 * DAY)

    # Read from the disk, since opening the battle would start its clocks.
    [schedule] = post.database.read(schedules.of_campaign, CAMPAIGN).values()
    assert [wait.due - post.now for wait in schedule.waits] == [DAY]
    assert {news.battle for news in post.news} == {"by-post"}
    await post.wait(DAY)
    assert [event.unit for event in post.events("timed_out", "by-post")] == ["A"]
