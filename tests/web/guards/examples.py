"""For each route that needs more than its path, a request that works. `w` is the world."""

import json
import re
from dataclasses import replace

from app.campaign.hangar import HangarMachine
from app.campaign.journal import Note
from app.campaign.pilots.pilot import CampaignPilot
from app.content.catalogue import shipped_machines
from app.rules.board import CustomTerrain, Terrain
from app.rules.feats import Feat
from app.rules.pilots import Pilot
from app.store.codes import new_id
from app.store.repositories import FEATS, HANGAR, JOURNAL, PILOTS, SCENARIOS, TERRAINS
from tests.battle_files import ZAKU, standoff
from tests.drivers.archives import exported
from tests.drivers.debriefs import StoredRecords, confirm
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored
from tests.drivers.scenarios import EditorDriver
from tests.web.guards.intermission_examples import INTERMISSION_EXAMPLES
from tests.web.guards.routes import ROUTES, Request
from tests.web.guards.story_examples import STORY_EXAMPLES

END = {"do": "end", "unit": "A"}
CHECK = {"kind": "check", "attribute": "melee", "dc": 10, "reason": "Why", "secret": "on"}
MODIFIER = {"m1-changes": "ab", "m1-by": 2, "m1-hp_up_to": 50, "m1-method": "melee"}


def example(world, route, who):
    request = _EXAMPLES.get(ROUTES[route].name, lambda *_: Request())(world, who)
    missing = (name for name in ROUTES[route].param_convertors if name not in request.path)
    return replace(request, path=request.path | {name: getattr(world, name) for name in missing})


def form(**fields):
    return Request(form={"once": new_id(), **fields})


def once(_w, _who):
    return form()


def shown(w, path, form_id, who="gm"):
    """The form as the page fills it in."""
    return form_in(w.page(f"/c/{w.campaign_id}/{path}", who), form_id)


def restoring(parameter, repository, value):
    return lambda w, _: Request({parameter: w.add_record(repository, value(w), deleted=True)})


def _pilot(w, who):
    fields = shown(w, f"pilots/{w.pilot_id}", "builder", "gm" if who == "gm" else "owner")
    return fields | {"name": new_id()}


def _with_bot(w, _who):
    w.gm.post(f"/api/campaigns/{w.campaign_id}/bot", None)
    return Request()


def _feat(w, _who):
    """With the first of its rows of modifiers, which are all alike."""
    fields = shown(w, f"feats/{w.feat_id}", "feat") | {"text_en": new_id()}
    return form(**{name: each for name, each in fields.items() if not re.match(r"m(?!1-)\d", name)})


def _terrain(w, _who):
    (revision,) = shown(w, f"terrains/{w.terrain_id}", "terrain")["revision"]
    return form(revision=revision, name_en=new_id(), base=".", look="fort", move_cost=2, **MODIFIER)


def _machine(w, _who):
    """With the first of its rows of weapons, which are all alike."""
    fields = shown(w, f"machines/{w.machine_id}/edit", "editor") | {"name": new_id()}
    others = tuple(f"{row}-" for row in fields["weapon"][1:])
    fields = {name: each for name, each in fields.items() if not name.startswith(others)}
    return form(**fields | {"weapon": fields["weapon"][:1]})


def _machine_notes(w, _who):
    return form(**shown(w, f"machines/{w.machine_id}", "notes-form") | {"notes": new_id()})


def _pasted(w, _who):
    fields = {"text": json.dumps([ZAKU]), "standing": "ours", "choice-0": ""}
    preview = w.gm.visitor().post(f"/c/{w.campaign_id}/hangar/paste", data=fields)
    return form(**fields, save=re.search(r'name="save" value="(\w+)"', preview.text)[1])


def _taking(w, _who):
    free = StoredRecords(w.campaign).add(HANGAR, HangarMachine(shipped_machines()["zaku"]))
    return Request({"machine_id": free}, form={"pilot": w.pilot_id})


def _board(w):
    address = f"/c/{w.campaign_id}/machines/{w.machine_id}/board"
    assert w.gm.visitor().post(address, data={"pilot": w.pilot_id}).is_redirect


def _leaving(w, _who):
    _board(w)
    return form(pilot=w.pilot_id)


def _painting(w, _who):
    _board(w)
    return form(paint="red")


def _refit(w, _who):
    records, file = StoredRecords(w.campaign), standoff()
    origin = replace(records.origin(file, "A"), machine=w.machine_id)
    return Request({"battle_id": records.start(file, A=origin)}, form={"units": "A"})


def _result(w, _who):
    fields = form_in(w.page(f"/b/{w.finished_id}/result"))
    return Request({"battle_id": w.finished_id}, form=fields)


def _confirmed(w):
    battle = w.campaign.start(standoff())
    w.gm.do(battle, "finish", winner="blue")
    assert confirm(w.gm.visitor(), battle).is_redirect
    return battle


def _amendment(page):
    def request(w, _who):
        battle = _confirmed(w)
        fields = form_in(w.page(f"/b/{battle}/{page}"))
        return Request({"battle_id": battle}, form=fields | {"line": "Corrected"})

    return request


def _deleted_scenario(w):
    scenario = EditorDriver.new(w.campaign).id
    with stored(w.campaign) as session:
        return SCENARIOS.get(session, w.campaign_id, scenario).value


def _link_everyone(w, _who):
    w.server.sql("DELETE FROM token WHERE member_id = ?", w.campaign.join("Moved").id)
    return form()


def _confirmation(w, _who):
    member = w.campaign.join("Restored").id
    w.server.sql("UPDATE token SET suspended = true WHERE member_id = ?", member)
    return form(members=member)


def _erasure(w, _who):
    deleted = w.server.campaign()
    assert deleted.gm.visitor().post(f"/c/{deleted.id}/deletion").is_redirect
    return Request({"campaign_id": deleted.id})


def _settings(w, _who):
    fields = form_in(w.page(f"/c/{w.campaign_id}/settings"))
    return form(**fields | {"name": new_id()})


def _house_rules(w, _who):
    fields = form_in(w.page(f"/c/{w.campaign_id}/house-rules"))
    return form(**fields | {"en_per_round": (int(fields["en_per_round"][0]) + 1) % 100})


def _shipped_feats(w, _who):
    w.server.sql("DELETE FROM feat WHERE campaign_id = ? AND data LIKE '%all_in%'", w.campaign_id)
    return Request()


_EXAMPLES = {
    "enter_host_key": lambda w, _: form(key=w.key),
    "found_campaign": lambda *_: form(name="Dawn"),
    "upload_campaign": lambda w, _: replace(
        form(), files={"file": ("a.zip", exported(w.campaign))}
    ),
    "create_campaign": lambda *_: Request(body={"name": "Dawn"}),
    "import_campaign": lambda w, _: Request(body=exported(w.campaign)),
    "make_bot_token": lambda *_: form(revision=0),
    "delete_bot_token": _with_bot,
    "remove_bot": _with_bot,
    "set_group_language": lambda *_: form(language="zh"),
    "join_campaign": lambda *_: Request(body={"name": "Eve"}),
    "create_battle": lambda w, _: Request(body=standoff(A={"owner": w.member_id})),
    "post_message": lambda w, _: Request(body={"text": ".r", "battle": w.battle_id}),
    "post_command": lambda *_: Request(body={"id": new_id(), **END}),
    "accept_invitation": lambda *_: form(name="Eve"),
    "claim_seat": lambda w, _: form(member=w.member_id),
    "answer_claim": lambda *_: form(approved=True),
    "page_socket": lambda w, _: Request(query={"battle": w.battle_id}),
    "section_socket": lambda *_: Request({"page": "pilots"}),
    "save_campaign_settings": _settings,
    "save_house_rules": _house_rules,
    "add_shipped_feats": _shipped_feats,
    "add_seat": lambda *_: form(name="Eve", role="player"),
    "rename_member": lambda *_: form(name="Eve"),
    "reissue_link": once,
    "confirm_members": _confirmation,
    "erase_campaign": _erasure,
    "link_everyone": _link_everyone,
    "give_role": lambda *_: form(role="gm"),
    **STORY_EXAMPLES,
    "add_note": lambda *_: form(text="Day two"),
    "save_note": lambda *_: form(text="Day two", revision=1),
    "restore_note": restoring("note_id", JOURNAL, lambda w: Note(w.owner.id, "Gone")),
    "preview_pilot": lambda w, who: Request(query=_pilot(w, who)),
    "save_pilot": lambda w, who: form(**_pilot(w, who)),
    "clone_pilot": once,
    "restore_pilot": restoring("pilot_id", PILOTS, lambda w: CampaignPilot(Pilot("X"), w.owner.id)),
    "award_pilots": lambda w, _: form(to=w.pilot_id, points=1, picks=1, gift=""),
    "call_for_check": lambda w, _: form(asked=w.pilot_id, **CHECK),
    "save_terrain": _terrain,
    "restore_terrain": restoring(
        "terrain_id", TERRAINS, lambda _: CustomTerrain(new_id(), Terrain.SKY)
    ),
    "save_feat": _feat,
    "preview_feat": _feat,
    "clone_feat": once,
    "restore_feat": restoring("feat_id", FEATS, lambda _: Feat(new_id())),
    "add_from_catalogue": lambda *_: form(standing="ours", copies=1),
    "add_machine": _machine,
    "save_machine": _machine,
    "save_machine_notes": _machine_notes,
    "send_machines": _pasted,
    "board_machine": lambda w, _: form(pilot=w.pilot_id),
    "take_machine": _taking,
    "set_standing": lambda *_: form(standing="met"),
    "paint_machine": _painting,
    "set_silhouette": lambda *_: form(silhouette="truck"),
    "leave_machine": _leaving,
    "clone_machine": once,
    **INTERMISSION_EXAMPLES,
    "restore_machine": restoring(
        "machine_id", HANGAR, lambda _: HangarMachine(shipped_machines()["zaku"])
    ),
    "start_from_file": lambda *_: replace(form(), files={"file": ("a", json.dumps(standoff()))}),
    "start_first_sortie": once,
    "make_scenario": lambda *_: form(title="Dawn", width=8, height=6, terrain="."),
    "read_scenario_file": lambda *_: form(text=json.dumps(standoff())),
    "edit_scenario": lambda *_: form(do="describe", title=new_id(), regardless="on"),
    "copy_scenario": once,
    "restore_scenario": restoring("scenario_id", SCENARIOS, _deleted_scenario),
    "line_up": lambda w, _: Request(query={"who-1": w.pilot_id, "machine-1": w.machine_id}),
    "start_scenario": lambda w, _: form(**{"who-1": w.pilot_id, "machine-1": w.machine_id}),
    "play_alone": lambda *_: replace(form(), path={"scenario_id": "first-sortie"}),
    "difficulty": lambda w, _: Request(query={"who-1": w.pilot_id, "machine-1": w.machine_id}),
    # With its seat empty, so that no simulation runs on beside the other tests.
    "start_study": lambda *_: Request(query={"who-1": ""}, form={"thorough": False}),
    "earlier_log": lambda *_: Request(query={"until": 1}),
    "ping": lambda *_: form(x=0, y=0),
    "record_visit": lambda *_: form(step=1),
    "catch_up": lambda *_: form(after=1, step=1),
    "submit": lambda *_: form(commands=json.dumps({"commands": [END]})),
    "add_form": lambda *_: Request(query={"x": 3, "y": 2}),
    "add_units": lambda w, _: form(
        machine=w.machine_id, pilot=w.pilot_id, at="D3", side="red", count=1
    ),
    "refit": _refit,
    "swap_machine": lambda w, _: form(unit="A", machine=w.machine_id),
    "say_line": lambda *_: form(unit="A", text="Halt", name="HQ"),
    "edit_battle_mission": lambda *_: form(
        do="apply", regardless="on", draft=json.dumps({"zones": {new_id(): {"cells": [[0, 0]]}}})
    ),
    "impose": lambda *_: form(name="Fog", units="A", sides="red", rounds=2, **MODIFIER),
    "call_in_battle": lambda *_: form(asked="A", **CHECK),
    "result": lambda w, _: Request({"battle_id": w.finished_id}),
    "confirm_result": _result,
    "result_correction": lambda w, _: Request({"battle_id": _confirmed(w)}),
    "correct_result": _amendment("result/correction"),
    "withdraw_result": _amendment("result"),
    "list_messages": lambda w, _: Request(query={"before": w.message_id}),
    "say": lambda w, _: Request(body={"text": "Hush", "to": w.member_id, "battle": w.battle_id}),
    "earlier_chat": lambda w, _: Request(query={"before": w.message_id}),
    "chat_choices": lambda w, _: Request(query={"battle": w.battle_id}),
    "replay_frame": lambda *_: Request(query={"at": 1}),
    "shared_frame": lambda *_: Request(query={"at": 1}),
    "share_replay": lambda w, _: Request({"battle_id": w.finished_id}),
    "unshare_replay": lambda w, _: Request({"battle_id": w.shared_id}),
}
