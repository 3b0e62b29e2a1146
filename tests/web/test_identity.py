import pytest

from tests.battle_files import standoff
from tests.servers import bearer, refusal, socket_refusal

API = [
    "GET /api/campaigns/{campaign}/battles",
    "POST /api/campaigns/{campaign}/battles",
    "GET /api/battles/{battle}",
    "GET /api/battles/{battle}/log",
    "GET /api/battles/{battle}/log?after=soon",
    "POST /api/battles/{battle}/commands",
]
PAGES = [
    "GET /c/{campaign}",
    "POST /c/{campaign}/first-sortie",
    "POST /c/{campaign}/battles",
    "POST /c/{campaign}/gm",
    "GET /b/{battle}",
    "GET /b/{battle}/console",
    "GET /b/{battle}/roster",
    "GET /b/{battle}/log?until=1",
    "POST /b/{battle}/commands",
    "POST /b/{battle}/pings",
]


@pytest.fixture(scope="module")
def theirs(server):
    campaign = server.campaign()
    return {"campaign": campaign.id, "battle": campaign.start(standoff())}


@pytest.mark.parametrize("route", API)
def test_the_api_takes_nothing_but_the_bearer_token_of_a_member(server, campaign, route):
    ours = {"campaign": campaign.id, "battle": campaign.start(standoff())}
    with_a_cookie = campaign.gm.visitor()
    for headers in [
        {},
        bearer("made-up"),
        bearer(server.host_key),
        bearer(campaign.invite),
        {"Authorization": "Bearer"},
        {"Authorization": b"Bearer \xff"},
        {"Authorization": f"Basic {campaign.gm.token}"},
    ]:
        answer = with_a_cookie.request(*route.format(**ours).split(), headers=headers)
        assert refusal(answer) == (401, "no_token")
        assert answer.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize("route", API + PAGES)
def test_another_campaign_answers_exactly_as_what_does_not_exist(campaign, theirs, route):
    outsider = campaign.gm.visitor(headers=bearer(campaign.gm.token))
    outsider.cookies[f"sortie_seat_{theirs['campaign']}"] = campaign.gm.token

    def ask(ids):
        answer = outsider.request(*route.format(**ids).split())
        text = answer.text.replace(ids["campaign"], "").replace(ids["battle"], "")
        return answer.status_code, text, sorted(answer.headers)

    assert ask(theirs) == ask({"campaign": "no-such-campaign", "battle": "no-such-battle00"})
    assert ask(theirs)[0] == 404


def test_the_socket_of_a_page_does_not_reach_into_another_campaign(campaign, theirs):
    outsider = campaign.gm.visitor()

    def ask(path):
        return refusal(socket_refusal(lambda: outsider.socket(path)))

    assert ask(f"/c/{theirs['campaign']}/socket") == (404, "not_found")
    assert ask(f"/c/{campaign.id}/socket?battle={theirs['battle']}") == (404, "not_found")
    assert ask(f"/c/{campaign.id}/socket?battle=unknown") == (404, "not_found")
