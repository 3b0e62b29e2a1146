"""The API's description is true, and nothing that Schemathesis makes of it breaks the server."""

import jsonschema_rs
import pytest
import requests
import schemathesis
from hypothesis import given
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.battle_files import STRIKE, standoff
from tests.fuzzing import examples
from tests.servers import bearer
from tests.web.guards.examples import example
from tests.web.guards.routes import ROUTES, RULES
from tests.web.guards.world import World

API = ("GET /api/", "POST /api/", "DELETE /api/", "GET /healthz")
OPERATIONS = [route for route in ROUTES if route.startswith(API)]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
schemathesis.serializer.alias("application/zip", "application/octet-stream")


@pytest.fixture(scope="module")
def description(quiet_server):
    return quiet_server.http.get("/api/openapi.json").raise_for_status().json()


@pytest.fixture(scope="module")
def schema(description):
    return schemathesis.openapi.from_dict(description)


def operation_of(description, route):
    method, path = route.split()
    return description["paths"][path][method.lower()]


def fits(description, route, body):
    schema = operation_of(description, route)["requestBody"]["content"]["application/json"]
    return jsonschema_rs.is_valid(
        schema["schema"] | {"components": description["components"]}, body
    )


def test_it_is_valid_and_has_every_route_of_the_api_and_no_page(description, schema):
    schema.validate()
    paths = description["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} == {*OPERATIONS}


@pytest.mark.parametrize("route", OPERATIONS)
def test_it_says_which_routes_need_a_token_and_takes_a_body_that_works(
    quiet_server, description, route
):
    operation, body = (
        operation_of(description, route),
        example(World(quiet_server), route, "gm").body,
    )
    assert (operation.get("security") == []) == ("stranger" in RULES[route])
    assert ("requestBody" in operation) == (body is not None)
    if isinstance(body, dict):
        assert fits(description, route, body)
        assert not fits(description, route, body | {"unknown": 1})


def test_it_holds_the_readers_own_limits(description):
    commands, battles = (
        "POST /api/battles/{battle_id}/commands",
        "POST /api/campaigns/{campaign_id}/battles",
    )
    assert fits(description, commands, {"id": "1", **STRIKE})
    assert fits(description, commands, {"id": "1", "do": "set", "units": ["A"], "hp": "+5"})
    assert not fits(description, commands, STRIKE)
    assert not fits(description, commands, {"id": "1", "do": "time_limit", "seconds": 0})
    assert not fits(description, battles, standoff() | {"map": ["." * 201]})


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.parametrize("route", OPERATIONS)
@pytest.mark.slow
def test_whatever_is_sent_is_answered_as_described(quiet_server, schema, route, mode):
    world, (method, path) = World(quiet_server), route.split()
    operation = schema[path][method]
    token = world.key if RULES[route] == {"host"} else world.gm.token
    real = example(world, route, "gm").path
    if mode.is_negative and not (operation.body or operation.query):
        mode = schemathesis.GenerationMode.POSITIVE  # There is nothing in it to get wrong.

    @examples(8)
    @given(operation.as_strategy(generation_mode=mode, path_parameters=real))
    def send(case):
        case.call_and_validate(quiet_server.url, session, bearer(token), checks=CHECKS)

    with requests.Session() as session:
        session.trust_env = False
        send()
