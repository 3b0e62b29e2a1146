"""A Chinese phone and an English desktop at one table."""

import re

import pytest
from playwright.sync_api import expect

from app.locales.language import Language
from tests.battle_files import battle_file
from tests.browser.seats import DESKTOP, PHONE
from tests.drivers.chat import heard

SENDING = re.compile(r"/chat$")


@pytest.fixture
def mei(campaign):
    return campaign.join("小梅")


@pytest.fixture
def battle(campaign, mei):
    lin = {"owner": mei.id, "pilot": {"name": "林夏", "shooting": 12}}
    return campaign.start(battle_file("A....\n....b", A=lin))


@pytest.fixture
def phone(new_seat, mei, battle):
    return new_seat(PHONE, Language.ZH).sit(mei, battle)


def box(seat):
    return seat.page.locator("#chat-text")


def messages(seat):
    return seat.page.locator("#messages .message")


def say(seat, text):
    box(seat).fill(text)
    box(seat).press("Enter")


@pytest.mark.journey
def test_a_phone_and_a_desktop_talk_roll_and_whisper(campaign, new_seat, mei, battle, phone):
    gm, bo = new_seat(DESKTOP, Language.EN).sit(campaign.gm, battle), campaign.join("Bo")
    phone.open_tab("chat")
    phone.photograph("chat-empty")
    phone.press(phone.page.locator("#chat-voice"))
    phone.page.get_by_label("身份", exact=False).first.select_option("林夏")
    say(phone, "林夏，出击！")
    say(phone, "。Ｒ ｄ２０优势＋射击 躲开落石")

    expect(gm.page.locator("#chat-switch .unread")).to_have_text("2")
    expect(gm.page.locator("#overheard")).to_contain_text("躲开落石")
    gm.photograph("chat-unread")
    gm.press(gm.page.locator("#chat-switch"))
    expect(messages(gm).first.locator("bdi")).to_have_text(["林夏", "小梅"])
    expect(messages(gm).last).to_contain_text("Shooting 12")
    expect(messages(phone).last).to_contain_text("射击 12")
    expect(messages(gm).last.locator("s.pip")).to_have_count(1)

    phone.open_tab("console")
    say(gm, "(back in a minute)")
    campaign.say(bo, ".r35d10+20")
    gm.press(gm.page.locator("#chat-voice"))
    gm.page.locator('#chat-choices [name="as"]').fill("A voice")
    gm.page.get_by_label("Heard by").select_option(mei.id)
    say(gm, "Behind you.")
    expect(phone.page.locator("#to-chat .unread")).to_have_text("3")
    expect(phone.page.locator("#overheard")).to_contain_text("Behind you.")
    phone.photograph("chat-unread")
    gm.photograph("chat")
    phone.open_tab("chat")
    expect(phone.page.locator("#to-chat .unread")).to_be_hidden()
    expect(messages(phone).last).to_contain_text("悄悄话")
    expect(phone.page.locator(".message.aside")).to_contain_text("back in a minute")
    phone.photograph("chat")
    phone.press(phone.button("Whisper back"))
    say(phone, "看到了")
    expect(messages(gm).last).to_contain_text("看到了")
    assert not {"Behind you.", "看到了"} & set(heard(campaign, bo))
    phone.page.get_by_label("发给").select_option("")
    gm.press(gm.button("Hide chat"))
    expect(gm.page.locator("#people")).to_be_visible()

    for seat in (gm, phone):
        seat.page.goto(f"{campaign.server.url}/c/{campaign.id}")
    say(phone, ".rh 100d20")
    expect(messages(gm).last).to_contain_text("Hidden roll")
    expect(gm.page.get_by_label("Heard by")).to_have_value(mei.id)
    for seat in (gm, phone):
        seat.photograph("chat-home")
        seat.follow("Dice record")
        expect(seat.page.locator(f"#dice-{mei.id}")).to_have_attribute("data-rolls", "102")
        seat.photograph("dice")


def test_the_draft_stays_while_composing_after_a_refusal_and_above_the_keyboard(campaign, phone):
    phone.open_tab("chat")
    box(phone).fill("ni hao")
    box(phone).dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box(phone).dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(box(phone)).to_have_value("ni hao")

    for text, why in [("字" * 2001, "2001"), (".r 2d6+", "没写完")]:
        say(phone, text)
        expect(phone.page.locator("#chat-refusal")).to_contain_text(why)
        expect(box(phone)).to_have_value(text)
    assert heard(campaign, campaign.gm) == []

    phone.page.set_viewport_size({"width": 360, "height": 330})
    expect(box(phone)).to_be_in_viewport(ratio=1)
    expect(box(phone)).to_be_focused()
    phone.photograph("chat-keyboard")
    phone.page.reload()
    expect(box(phone)).to_have_value(".r 2d6+")


def test_a_message_sent_as_the_connection_drops_is_said_once(campaign, mei, battle, new_seat):
    phone = new_seat(PHONE, Language.ZH).sit(mei, battle)
    phone.open_tab("chat")
    unsent = phone.page.locator("#outbox .message")

    phone.page.route(SENDING, lambda route: route.abort())
    say(phone, "never left")
    expect(unsent.get_by_text("未发出")).to_be_visible()
    phone.photograph("chat-unsent")
    phone.page.reload()
    phone.open_tab("chat")
    phone.page.unroute(SENDING)
    phone.press(phone.button("Send again"))
    expect(messages(phone)).to_have_count(1)

    phone.page.route(SENDING, lambda route: (route.fetch(), route.abort()))
    say(phone, ".r the answer was lost")
    expect(messages(phone)).to_have_count(2)
    expect(unsent).to_have_count(0)
    phone.page.unroute(SENDING)

    phone.context.set_offline(True)
    say(phone, "in a tunnel")
    expect(unsent.get_by_text("未发出")).to_be_visible()
    phone.context.set_offline(False)
    expect(messages(phone)).to_have_count(3)
    expect(unsent).to_have_count(0)
    assert heard(campaign, mei) == ["never left", ".r the answer was lost", "in a tunnel"]


def test_reading_back_is_not_disturbed_by_a_new_line(campaign, phone):
    for number in range(60):
        campaign.say(campaign.gm, f"line {number}")
    phone.page.reload()
    phone.open_tab("chat")
    phone.press(phone.page.locator("#messages .earlier button"))
    expect(messages(phone)).to_have_count(60)
    messages(phone).first.scroll_into_view_if_needed()
    place = messages(phone).first.bounding_box()["y"]

    campaign.say(campaign.gm, "one more")

    expect(phone.button("New messages")).to_be_visible()
    assert messages(phone).first.bounding_box()["y"] == pytest.approx(place, abs=2)
    phone.press(phone.button("New messages"))
    expect(messages(phone).last).to_be_in_viewport()


def test_a_player_on_a_desktop_has_the_chat_in_sight_until_they_hide_it(new_seat, mei, battle):
    seat = new_seat(DESKTOP).sit(mei, battle)
    expect(box(seat)).to_be_visible()
    seat.press(seat.button("Hide chat"))
    seat.page.reload()
    seat.wait_for_socket()
    expect(box(seat)).to_be_hidden()


def test_a_message_is_taken_back_or_removed_on_every_open_page(campaign, new_seat, battle, phone):
    campaign.say(campaign.gm, "Welcome")
    gm = new_seat(DESKTOP, Language.EN).sit(campaign.gm, battle)
    unread, overheard = gm.page.locator("#chat-switch .unread"), gm.page.locator("#overheard")
    phone.open_tab("chat")
    say(phone, "/w阿兰 我是卧底")
    expect(phone.page.locator("#chat-refusal")).to_contain_text("悄悄话")
    expect(box(phone)).to_have_value("/w阿兰 我是卧底")

    say(phone, "我是卧底")
    expect(overheard).to_contain_text("我是卧底")
    phone.press(phone.button("Take this message back"))
    expect(messages(gm)).to_have_count(1)
    assert overheard.is_hidden()
    expect(unread).to_be_hidden()

    for text in (".r d20+5（射击）+2", "、wgm我是卧底", "买金币加群"):
        say(phone, text)
    expect(unread).to_have_text("3")
    gm.press(gm.page.locator("#chat-switch"))
    for seat in (gm, phone):
        seat.photograph("chat-removable")
    gm.press(gm.button("Remove this message").last)
    expect(messages(phone)).to_have_count(3)
    expect(messages(phone).last).to_contain_text("悄悄话 → GM")
    gm.press(gm.button("Hide chat"))
    campaign.say(campaign.join("Bo"), "Hello")
    expect(unread).to_have_text("1")
