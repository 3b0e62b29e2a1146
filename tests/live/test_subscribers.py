import asyncio
from contextlib import ExitStack

from app.live import subscribers as module
from app.live.subscribers import Subscribers
from app.locales.language import Language
from app.table.viewer import Role, Viewer


def member(name):
    return Viewer(name, "campaign", Role.PLAYER, Language.EN)


def test_only_a_members_first_and_last_tab_are_news_and_only_of_presence():
    subscribers = Subscribers()
    with subscribers.listening(member("Ann"), None) as ann:
        ann.take_campaign_news()
        with subscribers.listening(member("Bo"), None):
            assert ann.take_presence_news()
            ann.news.clear()
            with subscribers.listening(member("Bo"), "battle"):
                pass
            assert not ann.news.is_set()
        assert (ann.take_presence_news(), ann.take_campaign_news()) == (True, False)


def test_a_crowd_hears_of_several_arrivals_at_once(monkeypatch):
    monkeypatch.setattr(module, "_PRESENCE_SECONDS", 0)
    subscribers = Subscribers()

    async def run():
        with ExitStack() as tabs:
            crowd = [tabs.enter_context(subscribers.listening(member(n), None)) for n in range(30)]
            assert not crowd[20].news.is_set()
            await asyncio.wait_for(crowd[20].wait(), 10)
            assert crowd[20].take_presence_news()

    asyncio.run(run())


def test_other_work_gets_in_between_a_crowds_frames(monkeypatch):
    monkeypatch.setattr(module, "_SLICE_SECONDS", -1)  # as if every frame were slow
    subscribers, order = Subscribers(), []

    async def draw(subscriber):
        await subscriber.wait()
        order.append("frame")

    async def command():
        await asyncio.sleep(0)
        order.append("command")

    async def run():
        with ExitStack() as tabs:
            crowd = [tabs.enter_context(subscribers.listening(member(n), None)) for n in range(20)]
            subscribers.wake("campaign")
            await asyncio.gather(*map(draw, crowd), command())

    asyncio.run(run())
    assert (order.index("command"), len(order)) == (0, 21)
