import pytest

from app.campaign.hangar import HangarMachine
from app.campaign.pilots.pilot import CampaignPilot
from app.campaign.scenarios.history import DraftHistory
from app.content.catalogue import shipped_feats
from app.formats.scenario import Scenario
from app.rules.board import Board
from app.rules.feats import Action, Feat, Modifier, Posture, Prerequisites, Stat, When
from app.rules.morale import Morale
from app.rules.pilots import Attribute
from app.rules.weapons import Effect, Method
from app.store.codes import new_id
from app.store.repositories import HANGAR, PILOTS, SCENARIOS
from tests.boards import rookie, zaku
from tests.drivers.forms import form_in
from tests.drivers.pilots import stored


def test_every_field_is_saved_and_comes_back_as_it_was(gm):
    when = {"method": "melee", "effect": "beam", "reaction": "shield", "mercy": "no"}
    when |= {"joint": "yes", "morale": ["high", "low"], "hp_up_to": "50%"}
    key = gm.save(
        **{"name_en": " Parry ", "text_en": "Blade on blade.", "melee": "9", "needs": "duelist"},
        **{"action": "on", "en": "5", "rounds": "2", "m3_changes": "damage_taken"},
        **{"m3_by": "－３０％"} | {f"m3_{field}": value for field, value in when.items()},
    )
    morale = (Morale.LOW, Morale.HIGH)
    held = When(Method.MELEE, Effect.BEAM, Posture.SHIELD, False, True, morale, 50)
    parry = Feat(
        "Parry",
        "Blade on blade.",
        modifiers=(Modifier(Stat.DAMAGE_TAKEN, -30, True, held),),
        action=Action(5, 2),
        requires=Prerequisites(((Attribute.MELEE, 9),), ("duelist",)),
    )
    assert gm.saved[key] == parry
    gm.save(key)
    assert gm.saved[key] == parry


@pytest.mark.parametrize("language", ["en", "zh"])
def test_saving_a_shipped_feat_untouched_changes_nothing(campaign, desk_of, language):
    gm = desk_of(campaign.gm, headers={"Accept-Language": language})
    for key in gm.saved:
        gm.save(key)
    assert list(gm.saved.values()) == list(shipped_feats().values())


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"name_en": ""}, "name_en", "must not be empty"),
        ({"name_en": "ＳＮＩＰＥＲ"}, "name_en", "another feat or ability has this name"),
        ({"name_zh": "新人类"}, "name_zh", "another feat or ability has this name"),
        ({"m1_by": "lots"}, "m1-by", "must be a whole number"),
        ({"m1_by": "0"}, "m1-by", "changes nothing"),
        ({"m1_percent": "on"}, "m1-percent", "only damage, EN cost, move, and HP or EN"),
        ({"m1_changes": "move", "m1_method": "melee"}, "m1-method", "moving is no attack"),
        ({"m1_changes": "luck"}, "m1-changes", "choose one of these"),
        ({"m1_hp_up_to": "101"}, "m1-hp_up_to", "must be at most 100"),
        ({"action": "on", "en": "-1"}, "en", "must be at least 0"),
        ({"needs": "nothing"}, "needs", "one of those feats is gone"),
    ],
)
def test_a_refused_form_marks_the_field_and_keeps_what_was_typed(gm, typed, field, cause):
    sound = {"name_en": "Luck", "text_en": "<keep> me", "m1_changes": "ab", "m1_by": "2"}
    answer = gm.send("new", **sound | typed)
    assert answer.status_code == 422
    assert cause in answer.text.partition(f'id="{field}-error"')[2].partition("</p>")[0]
    assert form_in(answer, "feat")["text_en"] == ["<keep> me"]
    assert len(gm.saved) == len(shipped_feats())


def test_prerequisites_cannot_go_round_in_a_circle(gm):
    first = gm.save(name_en="First")
    gm.save(name_en="Second", needs="First")
    gm.save(name_en="Third", needs="Second")
    assert gm.send(first, needs="Third").status_code == 422


def test_a_form_sent_twice_makes_one_feat(gm):
    form = gm.form("new")
    assert gm.save(form=form, name_en="Once") == gm.save(form=form, name_en="Once")
    assert len(gm.saved) == len(shipped_feats()) + 1


def test_two_editors_do_not_overwrite_each_other_in_silence(gm):
    key = gm.save(name_en="Shared")
    stale = gm.form(key)
    gm.save(key, text_en="Theirs")
    answer = gm.send(key, stale, text_en="Mine")
    assert (answer.status_code, gm.saved[key].text) == (409, "Theirs")
    assert "Now saved: Theirs" in answer.text
    gm.save(key, form=form_in(answer, "feat"))
    assert gm.saved[key].text == "Mine"


def test_a_new_name_reaches_all_that_bore_the_old_one(campaign, gm):
    key, needy = gm.save(name_en="Old"), gm.save(name_en="Needy", needs="Old")
    pilot, machine = rookie(feats=("Old", "sniper")), zaku(abilities=("Old",))
    draft = Scenario(Board((".",)), pilots={"p": pilot}, machines={"m": machine})
    with stored(campaign) as session:
        PILOTS.add(session, campaign.id, new_id(), CampaignPilot(pilot, gifts=("Old",)))
        scrapped = HANGAR.add(session, campaign.id, new_id(), HangarMachine(machine))
        HANGAR.delete(session, campaign.id, scrapped.id)
        SCENARIOS.add(session, campaign.id, new_id(), DraftHistory(draft))

    gm.save(key, name_en="New")

    with stored(campaign) as session:
        [flyer], [scenario] = PILOTS.all(session, campaign.id), SCENARIOS.all(session, campaign.id)
        [scrapped] = HANGAR.all(session, campaign.id, deleted=True)
    assert (flyer.value.sheet.feats, flyer.value.gifts) == (("New", "sniper"), ("New",))
    assert scrapped.value.sheet.abilities == gm.saved[needy].requires.feats == ("New",)
    assert scenario.value.draft.pilots == {"p": flyer.value.sheet}
    assert scenario.value.draft.machines == {"m": scrapped.value.sheet}


def test_a_shipped_feat_keeps_its_key_under_any_name(gm):
    key = gm.save(gm.key_of("newtype"), name_en="Innovator", name_zh="")
    assert gm.saved[key].name == "newtype"
    assert dict(gm.saved[key].labels) == {"en": "Innovator", "zh": "Innovator"}
    assert "Sortie's, edited" in gm.get().text


def test_a_clone_gets_a_free_name_and_is_the_gms_own(gm):
    sniper, once = gm.key_of("sniper"), new_id()
    for sent in (once, once, new_id()):
        assert gm.post(f"/{sniper}/clone", once=sent).status_code == 303
    copies = list(gm.saved.values())[len(shipped_feats()) :]
    assert [(each.name, dict(each.labels)["zh"]) for each in copies] == [
        ("Sniper 2", "狙击手 2"),
        ("Sniper 3", "狙击手 3"),
    ]
    assert copies[0].modifiers == shipped_feats()["sniper"].modifiers


def test_a_deleted_feat_comes_back_once_its_name_is_free(gm):
    key = gm.key_of("sniper")
    assert (
        "Sniper was deleted." in gm.visitor.get(gm.post(f"/{key}/delete").headers["location"]).text
    )
    usurper = gm.save(name_en="Sniper")
    refused = gm.post(f"/{key}/restore")
    assert (refused.status_code, key in gm.saved) == (409, False)
    assert "another is now called Sniper" in refused.text
    gm.save(usurper, name_en="Marksman")
    gm.post(f"/{key}/restore")
    assert gm.saved[key] == shipped_feats()["sniper"]


def test_the_preview_words_the_form_and_saves_nothing(gm):
    rows = {"m1-changes": "ac", "m1-by": "2", "m1-reaction": "evade"}
    rows |= {"m2-changes": "ab", "m2-by": "1", "m2-reaction": "cover"}
    preview = gm.post("/new/preview", name_en="<Cat>", kind="feat", **rows).text
    assert "&lt;Cat&gt;" in preview
    assert "<b>AC +2</b> when evading" in preview
    assert "Modifier 2: this counts when attacking" in preview
    assert len(gm.saved) == len(shipped_feats())


def test_an_action_may_have_uses_and_a_modifier_may_count_each_round(gm):
    fields = {"name_en": "Mend", "action": "on", "m1_changes": "hp_per_round", "m1_by": "30%"}
    assert gm.send("new", uses="0", **fields).status_code == 422
    key = gm.save(uses="2", **fields)
    assert gm.saved[key].action.uses == 2
    assert gm.form(key)["uses"] == ["2"]
    assert "2 times a battle" in gm.get().text
    assert "HP each round +30%" in gm.get().text


def test_an_older_campaign_is_offered_the_shipped_feats_that_it_never_had(campaign, gm, player):
    assert "Add them" not in gm.get().text
    for name in "all_in", "afterimage":
        campaign.server.sql("DELETE FROM feat WHERE id = ?", gm.key_of(name))
    gm.post(f"/{gm.key_of('sniper')}/delete")
    gm.save(name_en="残影")
    assert "began with: All in</p>" in gm.get().text
    assert "Add them" not in player.get().text

    before = set(gm.saved)
    for _ in range(2):
        gm.post("/shipped/add")
    assert [feat for key, feat in gm.saved.items() if key not in before] == [
        shipped_feats()["all_in"]
    ]
