"""Ordinary bad values, in every field, query, path and JSON body, never break a page."""

from dataclasses import replace

import pytest

from tests.fuzzing import BAD_TEXTS, some
from tests.web.guards.examples import example
from tests.web.guards.routes import ROUTES, RULES, send
from tests.web.guards.world import World

VALUES_FOR_A_FIELD = 3  # Each field gets different ones, and with SORTIE_FUZZ all of them.
MISSING, TWICE, A_FILE = object(), object(), object()
_PILOT = ["feats", "grunt", "secret"]
_MACHINE = ["picture", "picture_file", "picture_removed", "abilities", "weak_points"]
_LINE_UP = ["who-1", "who-2", "autopilot"]
_MODIFIER = [f"m1-{key}" for key in ("percent", "morale", "effect", "reaction", "mercy", "joint")]
# Read by hand, or not sent until they are ticked or filled in.
UNLISTED = {
    **dict.fromkeys(["line_up", "start_scenario", "difficulty", "study_so_far"], _LINE_UP),
    **{name: ["needs", "action", *_MODIFIER] for name in ("save_feat", "preview_feat")},
    **{name: ["gm_only"] for name in ("add_note", "save_note")},
    **{name: ["id", "as", "to"] for name in ("say", "post_message")},
    **{name: ["file"] for name in ("send_machines", "read_scenario_file")},
    "members": ["imported"],
    "campaign_settings": ["saved"],
    "preview_pilot": _PILOT,
    "save_pilot": [*_PILOT, "portrait", "portrait_file", "portrait_removed", "lines_attack"],
    "add_machine": _MACHINE,
    "save_machine": _MACHINE,
    "add_units": ["hidden", "masked"],
    "impose": _MODIFIER,
    "confirm_result": ["points", "feats", "fell-0", "captured-0"],
    "edit_scenario": ["revision", "request", "gesture", "selected", "briefing"],
    "post_command": ["prompt"],
}
# An imported campaign is one file, which test_bad_documents.py spoils.
WITHOUT_FIELDS = {"front", "rules", "health", "describe_api", "import_campaign", "new_story"}


def queries_of(dependant):
    yield from dependant.query_params
    for each in dependant.dependencies:
        yield from queries_of(each)


def fields_of(route, request):
    name, declared = ROUTES[route].name, ROUTES[route].dependant
    body = request.body if isinstance(request.body, dict) else {}
    sent = "body" if body else "query" if request.form is None else "form"
    previewed = " /b/" in route or "/chat" in route or route.endswith("/socket")
    return sorted(
        {
            *(("path", field) for field in request.path),
            *(("query", field) for field in request.query),
            *(("query", field.alias) for field in queries_of(declared)),
            *(("form", field) for field in (*(request.form or ()), *(request.files or ()))),
            *(("form", field.alias) for field in declared.body_params),
            *(("body", field) for field in body),
            *([("query", "as")] if previewed else []),
            *(("query", field) for field in ("known", "version") if route.startswith("WS")),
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
    more = {
        "path": [],
        "query": [MISSING, TWICE],
        "form": [MISSING, TWICE, A_FILE],
        "body": [MISSING, TWICE, None, True, -1, 1.5, 2**63, {}],
    }[part]
    # A client cannot send an address of any length.
    longest = 5000 if part in ("path", "query") else None
    return [text[:longest] for text in BAD_TEXTS] + wrong_ids + more


@pytest.mark.slow
@pytest.mark.parametrize("route", sorted(RULES.keys() & ROUTES.keys()))
def test_a_bad_value_is_taken_or_refused(quiet_server, watching, route):
    world = World(quiet_server)
    # The bot's socket is for nobody who is listed.
    who = min(RULES[route] or {"stranger"}, key=lambda who: (who != "stranger", who != "gm"))
    credentials, request = world.credentials(who), example(world, route, who)
    cases = [
        (part, field, value)
        for part, field in fields_of(route, request)
        for value in some(values_for(part, world), VALUES_FOR_A_FIELD, seed=f"{route} {field}")
    ]
    assert bool(cases) == (ROUTES[route].name not in WITHOUT_FIELDS)
    broken = []
    for part, field, value in cases:
        with watching() as database:
            answer = send(quiet_server, route, with_value(request, part, field, value), credentials)
        if route.startswith(("POST", "DELETE")) and answer.status_code < 400:
            if answer.has_redirect_location:  # What was stored must be fit to show.
                answer = quiet_server.http.get(answer.headers["location"], headers=credentials)
            if database.changed:
                world = World(quiet_server)
                credentials, request = world.credentials(who), example(world, route, who)
        if answer.status_code >= 500:
            broken.append((part, field, repr(value)[:40]))
    assert not broken
