import pytest
from markupsafe import escape

from tests.battle_files import STRIKE, standoff
from tests.servers import next_frame


def players(campaign):
    query = "SELECT name FROM member WHERE campaign_id = ? AND role = 'player'"
    return [name for (name,) in campaign.server.sql(query, campaign.id)]


@pytest.mark.parametrize("gained", ["", "/", "?from=groupmessage", "/?from=groupmessage"])
def test_an_invite_seats_a_player_whatever_a_chat_has_added_to_it(server, campaign, gained):
    page, link = server.visitor(follow_redirects=True), f"/j/{campaign.invite}{gained}"
    assert "Ashen Tide" in page.get(link).text

    home = page.post(link, data={"once": "1", "name": " 阿姆罗 "})

    assert (home.status_code, home.url.path) == (200, f"/c/{campaign.id}")
    assert players(campaign) == ["阿姆罗"]
    assert campaign.invite not in home.text


def test_a_get_never_takes_a_seat(server, campaign):
    preview = server.visitor()
    for link in (f"/j/{campaign.invite}?once=1&name=Bot", f"/seat/{campaign.gm.token}"):
        assert preview.get(link).status_code == 200
    assert (players(campaign), dict(preview.cookies)) == ([], {})


def test_a_form_sent_twice_seats_one_player_and_either_answer_holds_the_seat(server, campaign):
    for page in (server.visitor(follow_redirects=True), server.visitor(follow_redirects=True)):
        home = page.post(f"/j/{campaign.invite}", data={"once": "1", "name": "Ann"})
        assert home.status_code == 200
    assert players(campaign) == ["Ann"]


def test_two_players_of_one_name_get_two_seats(server, campaign):
    for once in "12":
        server.visitor().post(f"/j/{campaign.invite}", data={"once": once, "name": "Ann"})
    assert players(campaign) == ["Ann", "Ann"]


def test_someone_who_is_seated_goes_straight_home_from_the_invite(campaign):
    page, link = campaign.gm.visitor(), f"/j/{campaign.invite}"
    for answer in (page.get(link), page.post(link, data={"once": "1", "name": "Twin"})):
        assert answer.headers["location"] == f"/c/{campaign.id}"
    assert players(campaign) == []


def test_a_refused_name_stays_in_its_box(server, campaign):
    name = '"><b>' + "x" * 100
    form = server.visitor().post(f"/j/{campaign.invite}", data={"once": "1", "name": name})

    assert (form.status_code, players(campaign)) == (422, [])
    assert f'value="{escape(name)}"' in form.text
    assert "must be at most 100 characters long" in form.text


def test_a_personal_link_brings_a_player_back_in_another_browser(server, campaign):
    ann = campaign.join("Ann")
    link = f"{server.url}/seat/{ann.token}"
    assert link in ann.visitor().get(f"/c/{campaign.id}").text
    phone = server.visitor(follow_redirects=True)

    assert "Continue as Ann" in phone.get(f"{link}/?from=chat").text
    assert phone.post(link).url.path == f"/c/{campaign.id}"
    assert phone.get(link).url.path == f"/c/{campaign.id}"


def test_a_personal_link_warns_before_it_takes_the_place_of_another_seat(campaign):
    assert (
        "will give it up" in campaign.gm.visitor().get(f"/seat/{campaign.join('Ann').token}").text
    )


def test_a_link_that_was_cut_short_says_so(server, campaign):
    for link in (f"/j/{campaign.invite}", f"/seat/{campaign.gm.token}"):
        answer = server.http.get(link[:-1])
        assert answer.status_code == 404
        assert "cut short" in answer.text


def test_names_stay_text_wherever_they_are_shown(server):
    name = "<xss a='\">%(b)s{{c}}"
    campaign = server.campaign(name)
    gm, player = campaign.gm, campaign.join(name)
    file = standoff(A={"owner": player.id, "id": name, "side": name}) | {"title": name}
    file["order"][0] = file["machines"]["A"]["name"] = file["pilots"]["A"]["name"] = name
    file["machines"]["A"]["weapons"] = [file["machines"]["A"]["weapons"][0] | {"name": name}]
    battle = campaign.start(file)
    shown = [
        server.http.get(path).text for path in (f"/j/{campaign.invite}", f"/seat/{player.token}")
    ]

    for command in [
        {"do": "assign", "unit": "b", "owner": player.id},
        STRIKE | {"unit": name, "weapon": name},
        {"do": "side_orders", "side": "red", "reaction": "counter", "cover": "never"},
        {"do": "finish", "winner": name},
    ]:
        gm.do(battle, **command)
        for page in (gm.visitor(), player.visitor()):
            paths = ("/", f"/c/{campaign.id}", f"/b/{battle}", f"/b/{battle}/roster")
            shown += [page.get(path).raise_for_status().text for path in paths]
            with page.socket(f"/c/{campaign.id}/socket?battle={battle}") as socket:
                shown.append(next_frame(socket)["html"])

    for html in shown:
        assert escape(name) in html
        assert "<xss" not in html
