from playwright.sync_api import expect

from app.content.catalogue import shipped_feats
from app.formats.writing import feat_document
from app.locales.language import Language
from tests.battle_files import battle_file, sturdy
from tests.browser.seats import PHONE

SHIPPED = {name: feat_document(feat) for name, feat in shipped_feats().items()}


def test_the_gm_writes_a_feat_and_reads_it_back_while_typing(campaign, new_seat):
    gm = new_seat()
    page, url = gm.page, campaign.server.url
    gm.context.request.post(f"{url}/seat/{campaign.gm.token}", max_redirects=0)
    page.goto(f"{url}/c/{campaign.id}/feats")
    gm.photograph("feats")
    page.get_by_role("link", name=gm.says("New feat")).click()
    rows, preview = page.locator(".modifier-row:visible"), page.locator("#preview")
    expect(rows).to_have_count(1)

    page.fill(f"#name_{gm.language}", "Red Comet")
    for row, changes, by in [("m1", "ab", "1"), ("m2", "move", "50%")]:
        page.select_option(f"#{row}-changes", changes)
        page.fill(f"#{row}-by", by)
    rows.nth(1).locator("summary").click()
    page.select_option("#m2-method", "melee")
    never = gm.says("moving is no attack, so it can depend only on morale and HP")
    expect(preview).to_contain_text(never)
    gm.photograph("feat-editor")
    page.select_option("#m2-method", "")
    rows.first.locator("[data-clears-row]").click()
    expect(rows).to_have_count(2)
    expect(preview).not_to_contain_text("AB")
    expect(preview).to_contain_text("+50%")
    gm.button("Save").click()

    expect(page.locator(".feat-card:target")).to_contain_text("Red Comet")
    expect(page.locator(".feat-card:target .feat-details b")).to_contain_text(["+50%"])


def test_a_special_action_is_planned_with_a_move_and_an_attack(campaign, new_seat):
    member = campaign.join("Mei")
    ace = {
        "owner": member.id,
        "pilot": {"feats": ["duelist", "energy_saver", "keen_eye", "Diver"]},
        "machine": {"abilities": ["boost", "smoke"]},
    }
    foe = {"pilot": {"feats": ["riposte", "shield_expert"]}}
    battle = campaign.start(sturdy(battle_file("A........b", A=ace, b=foe)) | {"feats": SHIPPED})
    player = new_seat(PHONE, Language.ZH).sit(member, battle)
    name = {key: dict(feat.labels)[Language.ZH] for key, feat in shipped_feats().items()}
    assert max(player.lit_cells()) == (5, 0)

    player.open_drawer("actions")
    player.press(player.weapon(name["boost"]))
    assert max(player.lit_cells()) == (8, 0)
    player.tap(8, 0)
    player.tap(9, 0)
    expect(player.weapon("hawk")).to_contain_text("EN 6")
    for key in ("duelist", "keen_eye", "riposte", "shield_expert"):
        expect(player.console.locator(".forecast")).to_contain_text(name[key])
    player.photograph("special-action")
    player.commit()
    player.catch_up(campaign.gm.do(battle, "shield", unit="b")["step"])

    unit = campaign.gm.view(battle)["units"]["A"]
    assert (unit["at"], unit["en"]) == ([8, 0], 60 - 10 - 6)
    player.tap(8, 0)
    expect(player.console.locator(".traits li")).to_contain_text([name["boost"], "Diver"])
    player.photograph("feats-on-a-sheet")
    log = player.open_tab("log")
    player.press(log.locator(".roll summary").last)
    expect(log).to_contain_text(name["energy_saver"])
    player.photograph("feats-in-the-log")
