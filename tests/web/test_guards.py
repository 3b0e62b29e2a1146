import re

import pytest

from tests.battle_files import standoff
from tests.servers import next_frame, refusal, socket_refusal

END = {"commands": '{"commands": [{"do": "end", "unit": "A"}]}'}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_post_with_the_cookies_of_a_visitor(campaign, headers):
    battle, page = campaign.start(standoff()), campaign.gm.visitor()
    page.headers.update(headers)

    assert page.post(f"/b/{battle}/commands", data=END).status_code == 403
    assert page.post(f"/seat/{campaign.join('Mallory').token}").status_code == 403
    assert campaign.gm.view(battle)["step"] == 1
    assert page.get(f"/b/{battle}").status_code == 200  # A link from a chat still works.


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://192.168.1.5:8000", "Host": "192.168.1.5:8000"},
        {"Origin": "https://tunnel.example", "X-Forwarded-Host": "tunnel.example"},
        {"Origin": "https://tunnel.example", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_our_own_pages_can_post_on_a_lan_or_through_a_tunnel(server, campaign, headers):
    battle = campaign.start(standoff())
    cookie = {"Cookie": f"sortie_seat_{campaign.id}={campaign.gm.token}"}
    answer = server.visitor().post(f"/b/{battle}/commands", data=END, headers=headers | cookie)
    assert answer.status_code == 204


def test_another_site_cannot_open_a_socket_with_the_cookies_of_a_visitor(campaign):
    battle, page = campaign.start(standoff()), campaign.gm.visitor()

    def refusal_from_elsewhere(path):
        return refusal(socket_refusal(lambda: page.socket(path, "http://elsewhere.example")))

    for path in (f"/api/battles/{battle}/stream", f"/c/{campaign.id}/socket"):
        assert refusal_from_elsewhere(path) == (403, "cross_site")
        with page.socket(path) as ours:
            assert next_frame(ours)


@pytest.mark.parametrize("https", [False, True])
def test_cookies_are_kept_from_scripts_and_other_sites_and_are_secure_on_https(
    server, campaign, https
):
    page = server.visitor(headers={"X-Forwarded-Proto": "https"} if https else {})
    for answer in (page.post(f"/seat/{campaign.gm.token}"), page.get(server.host_link)):
        flags = set(answer.headers["set-cookie"].lower().split("; "))
        assert {"httponly", "samesite=lax", "path=/"} <= flags
        assert ("secure" in flags) == https


@pytest.mark.parametrize("path", ["/", "/unknown", "/api/unknown"])
def test_every_answer_is_private_and_under_a_strict_policy(server, path):
    headers = server.http.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "same-origin")


def test_a_script_is_kept_for_good_only_under_the_version_that_the_page_names(server):
    (address,) = re.findall(r'"(/static/\w+/js/page.js)"', server.http.get("/").text)
    script = server.http.get(address)
    from_an_old_page = server.http.get("/static/old/js/page.js", headers={"Accept-Encoding": ""})

    assert script.headers["content-type"].startswith("text/javascript")
    assert script.text == from_an_old_page.text
    assert "immutable" in script.headers["cache-control"]
    assert from_an_old_page.headers["cache-control"] == "no-store"
    assert server.http.get("/static/old/%2e%2e/pyproject.toml").status_code == 404
