"""A campaign's story, through its pages."""

import json
from dataclasses import replace

from app.formats.episodes import Speaker
from app.store.codes import new_id
from app.store.story.progress import change_story, story_of
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored
from tests.packs import small_pack


def stored_story(campaign):
    with stored(campaign) as session:
        return story_of(session, campaign.id)


def change(campaign, **changes):
    with stored(campaign) as session:
        change_story(session, campaign.id, lambda story: replace(story, **changes))


def send_pack(campaign, pack, once=None):
    files = {"file": ("pack.json", pack if isinstance(pack, bytes) else json.dumps(pack))}
    address = f"/c/{campaign.id}/story/editor/pack"
    return campaign.gm.visitor().post(address, data={"once": once or new_id()}, files=files)


def imported_story(campaign, pack=None):
    assert send_pack(campaign, pack or small_pack()).status_code < 400
    return stored_story(campaign)


def add_episode(campaign, scenario):
    address = f"/c/{campaign.id}/story/editor/episodes"
    assert campaign.gm.visitor().post(address, data={"scenario": scenario}).is_redirect


def begun_story(campaign):
    story = imported_story(campaign)
    address = f"/c/{campaign.id}/story/episodes/{story.ids[0]}/opening"
    assert campaign.gm.visitor().post(address).is_redirect
    return story


def silent_speaker(campaign):
    key = new_id()
    change(campaign, speakers={**stored_story(campaign).speakers, key: Speaker("Extra")})
    return key


def start_episode(page, campaign, episode, **changes):
    """Sends the form with which a player starts it."""
    address = f"/c/{campaign.id}/story/episodes/{episode}"
    form = form_in(page.get(address).raise_for_status(), "sortie")
    return page.post(f"{address}/battle", data=form | changes)


def battle_in(answer):
    assert answer.is_redirect, answer.text
    return answer.headers["location"].rpartition("/")[2]
