"""The working requests of the story's routes, for `examples.py`."""

import json
from dataclasses import replace

from app.store.codes import new_id
from tests.drivers.forms import form_in
from tests.drivers.stories import battle_in, change, start_episode, stored_story
from tests.packs import small_pack
from tests.web.guards.routes import Request


def _form(**fields):
    return lambda *_: Request(form={"once": new_id(), **fields})


def _with_story(request):
    def example(w, who):
        assert w.episode_id
        return request(w, who)

    return example


def _without_gm(w):
    assert w.episode_id
    change(w.campaign, without_gm=True, attempts=())
    return w.owner.visitor()


def _start(w, _who):
    """Not the owner, whose id a test would swap: the battle would still start, for the unlisted."""
    _without_gm(w)
    return Request(form={"flying": w.player.id, "pace": "live", "attempts": 0})


def _under_way(w, _who):
    started = start_episode(_without_gm(w), w.campaign, w.episode_id, flying=w.owner.id)
    return Request({"battle_id": battle_in(started)})


def _absentee(w, who):
    return replace(_under_way(w, who), form={"member": w.owner.id})


def _episode(w, _who):
    page = w.page(f"/c/{w.campaign_id}/story/editor/episodes/{w.episode_id}")
    return Request(form=form_in(page, "episode") | {"before": f"Oda: {new_id()}"})


def _pick(w, _who):
    return Request(form={"pilot": stored_story(w.campaign).ready_made[0].pilot})


def _opening(w, _who):
    change(w.campaign, attempts=())
    return Request()


def _reached(w, _who):
    w.gm.visitor().post(f"/c/{w.campaign_id}/story/episodes/{w.episode_id}/opening")
    return Request()


STORY_EXAMPLES = {
    "found_story": _form(name="Eve"),
    "episode": _reached,
    "begin_episode": _with_story(_opening),
    "start_episode": _start,
    "pick_ready_made": _with_story(_pick),
    "give_up_episode": _under_way,
    "autopilot_for_absentee": _absentee,
    "change_episode_pace": lambda w, who: replace(_under_way(w, who), form={"pace": "post"}),
    "save_story": _form(title="Dawn", summary="So far"),
    "export_pack": _with_story(lambda *_: Request()),
    "import_pack": lambda *_: Request(
        form={"once": new_id()}, files={"file": ("a.json", json.dumps(small_pack()))}
    ),
    "add_episode": lambda w, _: Request(form={"scenario": w.scenario_id}),
    "save_episode": _episode,
    "move_episode": _form(index=1),
    "save_speaker": _form(name="Oda", face="captain", enemy="on"),
}
