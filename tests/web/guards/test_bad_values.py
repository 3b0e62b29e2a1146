"""Ordinary bad values, in every field, query and path, never break a page."""

from dataclasses import replace

import pytest

from tests.fuzzing import BAD_TEXTS, some
from tests.web.guards.examples import example
from tests.web.guards.routes import ROUTES, RULES, send
from tests.web.guards.world import World

MISSING, TWICE, A_FILE = object(), object(), object()
# Read by hand, or not sent until they are ticked or filled in.
UNLISTED = {
    "battle": ["as"],
    "console": ["as"],
    "page_socket": ["as"],
    "members": ["imported"],
    "save_pilot": ["feats", "portrait", "portrait_file", "portrait_removed", "grunt", "secret"],
    "save_machine": ["picture", "picture_file", "picture_removed", "abilities", "weak_points"],
    "save_feat": ["needs", "action", "m1-percent", "m1-morale"],
    "send_machines": ["file"],
    "read_scenario_file": ["file"],
}


def queries_of(dependant):
    yield from dependant.query_params
    for each in dependant.dependencies:
        yield from queries_of(each)


def fields_of(route, request):
    name, declared = ROUTES[route].name, ROUTES[route].dependant
    sent = "query" if request.form is None else "form"
    return sorted(
        {
            *(("path", field) for field in request.path),
            *(("query", field) for field in request.query),
            *(("query", field.alias) for field in queries_of(declared)),
            *(("form", field) for field in (*(request.form or ()), *(request.files or ()))),
            *(("form", field.alias) for field in declared.body_params),
            *((sent, field) for field in UNLISTED.get(name, ())),
        }
    )


def with_value(request, part, field, value):
    fields = dict(getattr(request, part) or {})
    usual = fields.pop(field, "1")
    files = {name: file for name, file in (request.files or {}).items() if name != field}
    if value is A_FILE:
        files[field] = ("a.png", b"\xff")
    elif value is not MISSING:
        fields[field] = [str(usual), "x"] if value is TWICE else value
    return replace(request, **{part: fields}, files=files)


def values_for(part, world):
    wrong_ids = [world.campaign_id, world.member_id]
    more = {"path": [], "query": [MISSING, TWICE], "form": [MISSING, TWICE, A_FILE]}[part]
    # A client cannot send an address of any length.
    return [text if part == "form" else text[:5000] for text in BAD_TEXTS] + wrong_ids + more


@pytest.mark.parametrize("route", sorted(RULES.keys() & ROUTES.keys()))
def test_a_bad_value_is_taken_or_refused(quiet_server, route):
    world = World(quiet_server)
    who = min(RULES[route], key=lambda who: (who != "stranger", who != "gm"))
    credentials, request = world.credentials(who), example(world, route, who)
    cases = [(*at, value) for at in fields_of(route, request) for value in values_for(at[0], world)]
    broken = []
    for part, field, value in some(cases, 3 + len(cases) // 150, seed=route):
        answer = send(quiet_server, route, with_value(request, part, field, value), credentials)
        if route.startswith("POST") and answer.status_code < 400:
            if answer.has_redirect_location:  # What was stored must be fit to show.
                answer = quiet_server.http.get(answer.headers["location"], headers=credentials)
            world = World(quiet_server)
            credentials, request = world.credentials(who), example(world, route, who)
        if answer.status_code >= 500:
            broken.append((part, field, repr(value)[:40]))
    assert not broken
