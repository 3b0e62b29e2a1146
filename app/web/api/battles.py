"""The JSON API's routes for a battle: its view, commands, log and stream."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Annotated

from fastapi import Query, Request, Response, WebSocket
from fastapi.routing import APIRoute
from pydantic_core import to_json

from app.store import battles
from app.table.state import GameState
from app.table.submissions import Submission
from app.table.visibility.log import visible_steps
from app.table.visibility.state import visible
from app.views.api.view import log_view, prompts_for
from app.web.access.identity import ApiBattle, BattleAccess, api_battle
from app.web.access.rechecks import recheck_only_after_other_writes
from app.web.api.openapi import api_router, json_body
from app.web.incoming.bodies import parse_body, read_command, take_envelope
from app.web.outgoing.sockets import push
from app.web.site import TheSite, site_of

LOG_PAGE = 1000  # steps
_FEW_PROMPTS = 4

router = api_router("/api/battles/{battle_id}")


class _DirectRoute(APIRoute):
    """Calls the endpoint with the request and the path's parameters. No `Depends` is run."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[object, object, Response]]:
        async def handle(request: Request) -> Response:
            response: Response = await self.endpoint(request, **request.path_params)
            return response

        return handle


@router.get("")
async def get_view(place: ApiBattle) -> Response:
    return _json(await _view(place, place.live.state))


async def post_command(request: Request, battle_id: str) -> Response:
    place = await api_battle(await site_of(request), request, battle_id)
    document = parse_body(await request.body())
    envelope = take_envelope(document)
    submission = Submission([read_command(document)], envelope.id, envelope.prompt)
    state = await place.live.submit(place.viewer, submission)
    return _json(await _view(place, state))


router.add_api_route(
    "/commands",
    post_command,
    methods=["POST"],
    openapi_extra=json_body("Command"),
    route_class_override=_DirectRoute,
)


@router.get("/log")
async def get_log(
    site: TheSite, place: ApiBattle, after: Annotated[int, Query(ge=-1, le=2**62)] = 0
) -> Response:
    state = place.live.state
    until = min(state.step, after + LOG_PAGE)
    steps = await asyncio.to_thread(site.database.read, battles.logged, place.live.id, after, until)
    events = log_view(visible_steps(steps, state, place.viewer))
    return _json(to_json({"events": events, "next": until if until < state.step else None}))


@router.websocket("/stream")
async def stream(site: TheSite, socket: WebSocket, place: ApiBattle) -> None:
    recheck_only_after_other_writes(socket, site.database)
    sent = None

    async def next_frame() -> str | None:
        nonlocal sent
        state = place.live.state
        if state.step == sent:
            return None
        sent = state.step
        return (await _view(place, state)).decode()

    with place.live.listening(place.viewer) as subscriber:
        await push(socket, subscriber, next_frame)


async def _view(place: BattleAccess, state: GameState) -> bytes:
    """The options of a large acting group take a while to list, so that is done in a thread."""
    seen = visible(state, place.viewer)
    if len(seen.prompts) > _FEW_PROMPTS and len(prompts_for(seen)) > _FEW_PROMPTS:
        return await asyncio.to_thread(place.live.views.json, seen)
    return place.live.views.json(seen)


def _json(body: bytes) -> Response:
    return Response(body, media_type="application/json")
