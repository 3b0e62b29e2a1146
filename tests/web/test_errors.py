import socket

import pytest

from tests.battle_files import STRIKE, standoff
from tests.servers import bearer, refusal

ODD_VALUES = [True, -1, 10**30, 1.5, "", "\0", "x" * 5000, [], [[]], [10**30, -(10**30)], {}]
COMMANDS = [
    STRIKE | {"mercy": True, "joint": False},
    {"do": "move", "unit": "A", "to": [0, 1], "mode": "walk"},
    {"do": "area_attack", "unit": "A", "weapon": "blast", "at": [2, 0], "direction": "east"},
    {"do": "assign", "unit": "A", "owner": None},
    {"do": "side_orders", "side": "red", "reaction": "evade"},
]


@pytest.fixture(scope="module")
def posts(server):
    """Every route that reads JSON, with a token that it accepts."""
    campaign = server.campaign()
    return {
        "/api/campaigns": server.host_key,
        f"/api/invites/{campaign.invite}/join": "unneeded",
        f"/api/campaigns/{campaign.id}/battles": campaign.gm.token,
        f"/api/battles/{campaign.start(standoff())}/commands": campaign.gm.token,
    }


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"{}",
        b"name=Ann",
        b"\xff\xfe\xfd",
        b'{"name": NaN}',
        b'{"name": "\\ud800"}',
        b'{"name": "a", "name": "b"}',
        b"[" * 100_000,
        b"9" * 100_000,
    ],
    ids=lambda body: ascii(body[:16]),
)
def test_a_malformed_body_is_a_422(server, posts, body):
    for path, token in posts.items():
        answer = server.http.post(path, content=body, headers=bearer(token))
        assert refusal(answer) == (422, "invalid")


def test_a_body_over_2_mb_is_a_413_with_or_without_a_stated_length(server, posts):
    body = b" " * (2 * 1024 * 1024 + 1)
    for path, token in posts.items():
        for content in (body, iter([body])):
            answer = server.http.post(path, content=content, headers=bearer(token))
            assert refusal(answer) == (413, "too_large")


def test_a_sender_who_hangs_up_half_way_leaves_no_traceback(server, campaign):
    with socket.create_connection(("127.0.0.1", server.port)) as sender:
        head = f"POST /api/invites/{campaign.invite}/join HTTP/1.1\r\nHost: sortie\r\n"
        sender.sendall(f"{head}Content-Length: 99\r\nExpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in sender.recv(100)  # The route is now reading the body.

    campaign.join("Ann")
    assert "ClientDisconnect" not in server.errors


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["do"])
def test_no_value_in_any_field_of_a_command_breaks_the_server(campaign, command):
    blast = {"name": "blast", "method": "area", "shape": "blast", "range": [1, 3]}
    weapons = [blast | {"reach": 0, "damage": 1, "en": 1}]
    battle = campaign.start(standoff(A={"machine": {"weapons": weapons}}))

    answers = [
        campaign.gm.send(battle, **command | {field: value})
        for field in command
        for value in ODD_VALUES
    ]

    assert {refusal(answer)[0] for answer in answers} == {409, 422}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"do": "move", "unit": "A", "to": [0, "1"]}, 'to[1]: must be a whole number, not "1"'),
        ({"do": "move", "unit": "A"}, "to: this is required"),
        ({"do": "end", "unit": "A", "hurry": True}, "hurry: unknown key"),
        ({"do": "dance"}, "do: must be one of move, launch, attack"),
    ],
)
def test_a_malformed_command_is_refused_with_its_place_and_cause(campaign, command, message):
    answer = campaign.gm.send(campaign.start(standoff()), **command)
    assert refusal(answer) == (422, "invalid")
    assert answer.json()["message"].startswith(message)


@pytest.mark.parametrize("path", ["/api", "/api/", "/api/unknown", "/api/battles/%00%ff/unknown"])
def test_an_unknown_route_of_the_api_is_a_404(server, path):
    assert refusal(server.http.get(path)) == (404, "not_found")


def test_a_wrong_method_is_a_405_that_names_a_right_one(server, posts):
    for path in posts:
        answer = server.http.delete(path)
        assert refusal(answer) == (405, "bad_request")
        assert answer.headers["allow"] in ("GET", "POST")


def test_a_page_says_what_is_wrong_in_html_and_to_htmx_in_plain_text(server):
    page = server.http.get("/unknown", headers={"Accept-Language": "zh"})
    fragment = server.http.get("/unknown", headers={"HX-Request": "true"})

    assert (page.status_code, fragment.status_code) == (404, 404)
    assert '<html lang="zh-Hans">' in page.text
    assert fragment.text == "There is nothing here, or you have no seat at it."


def test_no_field_of_a_form_or_query_breaks_a_page(campaign):
    battle, page = campaign.start(standoff()), campaign.gm.visitor()
    values = ["", "\0", "-1", "9" * 30, "[]", '{"unit": "z", "tap": [-9, 99]}', '{"commands": [1]}']
    for value in values:
        fields = dict.fromkeys(["commands", "key", "x", "y", "plan", "pick", "until"], value)
        for part in ("commands", "pings"):
            assert page.post(f"/b/{battle}/{part}", data=fields).status_code in (204, 422)
        for part in ("console", "log"):
            assert page.get(f"/b/{battle}/{part}", params=fields).status_code in (200, 422)
