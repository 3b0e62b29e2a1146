"""Whoever loses a seat or a role while their request's body is arriving is refused."""

import socket
from contextlib import contextmanager

import httpx
import pytest

from tests.drivers.seating import change_seat, give_role
from tests.servers import PATIENCE, Server
from tests.web.guards.examples import example
from tests.web.guards.routes import ROUTES, RULES, payload
from tests.web.guards.world import World

FOR_GMS = sorted(
    route
    for route, who in RULES.items()
    if route.startswith("POST") and "gm" in who and not who & {"stranger", "host"}
)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("slow"), backup_minutes="0")
    yield World(server)
    server.close()


@contextmanager
def held_back(server, request):
    """Sends the head. Yields whether the server wants the body, and a function that sends that."""
    headers = dict(request.headers) | {"expect": "100-continue", "connection": "close"}
    lines = [f"POST {request.url.raw_path.decode()} HTTP/1.1", *map(": ".join, headers.items())]
    with (
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line,
        line.makefile("rb") as answer,
    ):

        def status():
            code = int(answer.readline().split()[1])
            answer.readline()
            return code

        def finish():
            line.sendall(request.read())
            return status()

        line.sendall("\r\n".join([*lines, "", ""]).encode())
        yield status() == 100, finish


def answers_to_every_route(world, change, **form):
    """Each is sent by a GM whose seat is changed between the request's head and its body."""
    answers = {}
    for route in FOR_GMS:
        sent = example(world, route, "gm")
        if sent.form is None and sent.body is None:
            continue
        world.second_gm = gm = give_role(world.campaign, world.campaign.join("Di"), "gm")
        address = world.server.url + ROUTES[route].path_format.format(**sent.path)
        request = httpx.Request("POST", address, **payload(sent, world.credentials("second_gm")))
        with held_back(world.server, request) as (waiting, finish):
            assert waiting, route
            assert change_seat(
                world.gm.visitor(), world.campaign, gm.id, change, **form
            ).is_redirect
            answers[route] = finish()
    assert "POST /api/battles/{battle_id}/commands" in answers
    return answers


def test_a_gm_who_is_removed_meanwhile_is_refused_by_every_route(world):
    answers = answers_to_every_route(world, "removal")
    assert answers == {route: 401 if "/api/" in route else 404 for route in answers}


def test_a_gm_who_is_demoted_meanwhile_is_answered_as_a_spectator(world):
    answers = answers_to_every_route(world, "role", role="spectator")
    assert answers == dict.fromkeys(answers, 403) | {
        "POST /b/{battle_id}/visit": 204,
        "POST /b/{battle_id}/catch-up": 303,
        "POST /c/{campaign_id}/scenarios/{scenario_id}/alone": 303,
    }


def test_an_invite_that_is_replaced_meanwhile_seats_nobody(server, campaign):
    address = f"{server.url}/api/invites/{campaign.invite}/join"
    with held_back(server, httpx.Request("POST", address, json={"name": "Eve"})) as (_, finish):
        campaign.gm.visitor().post(f"/c/{campaign.id}/invite")
        assert finish() == 404
