"""Every route and socket is held to its line of who_may.txt."""

from dataclasses import replace

import pytest

from app.store.codes import new_id
from tests.web.guards.examples import example
from tests.web.guards.routes import EVERYONE, ROUTES, RULES, Request, send
from tests.web.guards.world import RECORDS, World

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
SECRETS = {"invite", "token", "key", "secret"}
# These act on a cookie or in memory. A restoration finds nothing to restore.
POSTS_THAT_STORE_NOTHING = {
    "enter_host_key",
    "come_back",
    "preview_feat",
    "preview_funds",
    "ping",
    "restore_campaign",
    "start_study",
    "cancel_study",
}

every_route = pytest.mark.parametrize("route", sorted(RULES.keys() & ROUTES.keys()))


@pytest.fixture(scope="module")
def world(quiet_server):
    return World(quiet_server)


@pytest.fixture
def ask(watching):
    def ask(world, route, request, who):
        """The answer, and whether the database changed."""
        credentials = world.credentials(who)
        with watching() as database:
            answer = send(world.server, route, request, credentials)
        if not answer.extensions.get("opened"):
            assert_guarded(route, answer)
        return answer, database.changed

    return ask


def assert_guarded(route, answer):
    assert answer.headers["content-security-policy"] == POLICY
    assert answer.headers["x-content-type-options"] == "nosniff"
    secret = SECRETS & ROUTES[route].param_convertors.keys() and "/api/" not in route
    assert answer.headers["referrer-policy"] == ("strict-origin" if secret else "same-origin")


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert sorted(ROUTES) == sorted(RULES)
    assert set().union(*RULES.values()) == set(EVERYONE)


def test_a_routes_name_gives_one_path():
    """`url_for` finds a route by its name alone."""
    named = {(route.name, route.path) for route in ROUTES.values()}
    assert sorted(dict(named).items()) == sorted(named)


@pytest.mark.parametrize("route", [route for route in RULES if RULES[route] != set(EVERYONE)])
def test_whoever_is_not_listed_is_refused_and_changes_nothing(world, ask, route):
    request = example(world, route, "owner")
    for who in sorted(set(EVERYONE) - RULES[route]):
        answer, changed = ask(world, route, request, who)
        assert answer.status_code in (401, 403, 404), who
        assert not changed, who
        assert world.invite not in answer.text, who


@every_route
def test_whoever_is_listed_is_served_and_only_a_post_changes_anything(world, ask, route):
    posting, changes = route.startswith(("POST", "DELETE")), []
    for who in sorted(RULES[route]):
        place = World(world.server) if posting else world
        answer, changed = ask(place, route, example(place, route, who), who)
        assert answer.status_code < 400, (who, answer.text)
        changes.append(changed)
    assert any(changes) == (posting and ROUTES[route].name not in POSTS_THAT_STORE_NOTHING)


@every_route
def test_another_campaigns_record_is_answered_as_one_that_does_not_exist(world, ask, route):
    who = "gm" if RULES[route] != set(EVERYONE) else "stranger"
    request = example(world, route, who)
    for record, ours in _records_in(request, world):
        made_up, theirs = new_id(), getattr(world.elsewhere, record)
        expected, _ = ask(world, route, _with_id(request, ours, made_up), who)
        answer, changed = ask(world, route, _with_id(request, ours, theirs), who)
        assert answer.status_code == expected.status_code, record
        assert len(answer.text) == len(expected.text), record
        assert not changed, record


def _records_in(request, world):
    """With any other id in the path, such as a deleted record's, standing for its parameter."""
    made = {name: vars(world)[name] for name in RECORDS if name in vars(world)}
    in_path = {name: key for name, key in request.path.items() if name in RECORDS}
    return [(name, key) for name, key in (made | in_path).items() if key in repr(request)]


def _with_id(value, old, new):
    match value:
        case Request():
            return replace(value, **_with_id(vars(value), old, new))
        case dict():
            return {name: _with_id(each, old, new) for name, each in value.items()}
        case list():
            return [_with_id(each, old, new) for each in value]
    return new if value == old else value
