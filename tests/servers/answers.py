"""Reading what the API answers."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus


def refusal(response):
    """The status and code of an API error, which must have the contract's body."""
    body = response.json()
    assert set(body) == {"code", "message"}
    assert body["message"]
    return response.status_code, body["code"]


def socket_refusal(opening):
    """The response that refuses the socket which `opening()` asks for."""
    with pytest.raises(InvalidStatus) as refused, opening():
        pass
    answer = refused.value.response
    return httpx.Response(answer.status_code, content=bytes(answer.body))


def prompt_tokens(view):
    return {prompt["unit"]: prompt["token"] for prompt in view["prompts"]}


def awaited(view):
    return sorted(each["unit"] for each in view["waiting"])


def of_kind(kind, events):
    return [event for event in events if event["kind"] == kind]
