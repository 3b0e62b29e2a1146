import pytest
from markupsafe import escape


@pytest.fixture
def host(server):
    page = server.visitor(follow_redirects=True)
    page.get(server.host_link)
    return page


def test_the_host_link_leaves_the_key_out_of_the_address_bar_and_the_page(server):
    front = server.visitor(follow_redirects=True).get(f"{server.host_link}/?from=terminal")
    assert front.url.path == "/"
    assert "Create campaign" in front.text
    assert server.host_key not in front.text


def test_the_front_page_takes_the_host_key_or_the_whole_link(server):
    for typed in (f" {server.host_key} ", server.host_link, f"{server.host_link}/?from=terminal"):
        front = server.visitor(follow_redirects=True).post("/host", data={"key": typed})
        assert "Create campaign" in front.text


def test_without_the_host_key_nobody_makes_or_lists_or_enters_a_campaign(server, campaign):
    page = server.visitor()
    assert page.get(server.host_link[:-1]).status_code == 403
    assert page.post("/host", data={"key": ""}).status_code == 403
    assert page.post("/campaigns", data={"once": "1", "name": "Mine"}).status_code == 403
    assert page.post(f"/c/{campaign.id}/gm").status_code == 404
    assert campaign.id not in page.get("/").text


def test_a_form_sent_twice_makes_one_campaign(server, host):
    first, second = (host.post("/campaigns", data={"once": "1", "name": "Twice"}) for _ in "12")

    assert (second.status_code, second.url) == (200, first.url)
    assert "Invite players" in second.text
    assert server.sql("SELECT count(*) FROM campaign WHERE name = 'Twice'") == [(1,)]


def test_a_refused_name_stays_in_its_box(host):
    name = '"潮' * 51
    form = host.post("/campaigns", data={"once": "1", "name": name})
    assert form.status_code == 422
    assert f'value="{escape(name)}"' in form.text


def test_the_host_gets_back_in_as_the_gm_and_the_old_token_still_works(campaign, host):
    assert campaign.invite in host.post(f"/c/{campaign.id}/gm").text
    assert campaign.gm.get(f"/api/campaigns/{campaign.id}/battles").status_code == 200


def test_the_front_page_lists_the_seats_that_a_browser_holds(server):
    page = server.campaign("First Tide").gm.visitor()
    page.post(f"/seat/{server.campaign('Second Tide').join('Ann').token}")
    server.campaign("Third Tide")

    front = page.get("/").text

    assert [f"{nth} Tide" in front for nth in ("First", "Second", "Third")] == [True, True, False]


def test_the_language_follows_the_browser_until_it_is_switched(server):
    page = server.visitor(headers={"Accept-Language": "zh-TW,en;q=0.5"})
    assert '<html lang="zh-Hans">' in page.get("/").text
    assert page.get("/language/en", params={"back": "/j/x"}).headers["location"] == "/j/x"
    assert '<html lang="en">' in page.get("/").text


@pytest.mark.parametrize(
    "back", ["", "https://a.example", "//a.example", "/\\a.example", "/\t/a.example", "a.example"]
)
def test_the_language_switch_never_leads_off_the_site(server, back):
    assert server.visitor().get("/language/zh", params={"back": back}).headers["location"] == "/"
