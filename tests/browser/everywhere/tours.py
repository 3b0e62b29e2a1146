"""The way through every page, pane and dialog, for each kind of visitor."""

STAT_BLOCK = """雷鸣
HP：1200 EN：110 攻击力：18 防御力：17 机动力：20 移动力：6
适应：宇宙，地上
光束剑：光束格斗，1格，40D10，EN10"""


def as_a_stranger(guest, stock):
    invite = f"/j/{stock.campaign.invite}"
    guest.visit("/", "front")
    guest.visit("/rules", "rules")
    guest.visit("/nowhere", "not-found", 404)
    guest.visit(stock.watch, "shared-replay")
    guest.open_tabs("shared-replay")
    guest.visit(invite, "invite")
    guest.visit(f"{invite}/seats", "seats")
    guest.press("main form button", "claim", until=".code")


def as_a_player(player, stock):
    _sit_down(player, stock.player)
    player.press("#chat-voice", "speaking-as", until="#chat-choices .field")
    _as_a_member(player, stock)
    campaign = f"/c/{stock.campaign.id}"
    player.visit(f"{campaign}/pilots/new", "new-pilot")
    player.visit(f"{campaign}/pilots/{stock.other_pilot}", "other-pilot")
    player.visit(f"{campaign}/members/{stock.player.id}", "own-seat")
    player.visit(f"{campaign}/journal/{stock.note}", "note")
    player.visit(f"{campaign}/hangar/export", "hangar-export")
    player.visit(f"{campaign}/intermission", "intermission")
    player.visit(f"{campaign}/machines/{stock.machine}/upgrades", "upgrades")
    player.visit(f"{campaign}/dice", "dice")
    player.visit(f"/b/{stock.battle}/rules", "battle-rules")
    player.visit(f"/b/{stock.confirmed}/result", "result")
    player.visit(f"/b/{stock.confirmed}/replay", "replay")
    player.seat.press(player.seat.button("Next step"))
    player.page.locator("#log summary").wait_for()
    player.look("replay-step")

    _by_post(player, stock)
    player.seat.tap(2, 1)
    player.look("planning-ahead")
    player.seat.commit()
    player.look("queued")

    _at_the_battle(player, stock)
    player.seat.open_drawer("more")
    player.look("more")
    player.seat.press(player.seat.button("Sheet"))
    player.look("sheet")
    player.seat.press(player.seat.button("Close the sheet"))
    player.seat.tap(2, 1)
    player.look("aiming")
    player.seat.open_drawer("details")
    player.look("forecast")
    stock.gm.do(stock.battle, "end", unit="A")
    strike = stock.gm.do(stock.battle, "attack", unit="b", weapon="热能斧", targets=["A"])
    player.seat.catch_up(strike["step"])
    player.look("reacting")
    player.seat.open_drawer("details")
    player.look("exact-odds")


def as_the_gm(gm, stock):
    gm.visit(f"/host/{stock.campaign.server.host_key}", "front")
    gm.visit("/new-story", "new-story")
    _sit_down(gm, stock.gm)
    gm.seat.press(gm.seat.button("Refuse"))  # the stranger, whose request is over every page
    _as_a_member(gm, stock)
    for name, path in {
        "group": "group",
        "settings": "settings",
        "house-rules": "house-rules",
        "campaign-rules": "rules",
        "deletion": "deletion",
        "rescue": "rescue",
        "links": "links?imported=1",
        "seat": f"members/{stock.player.id}",
        "feat-editor": f"feats/{stock.feat}",
        "story": "story",
        "story-editor": "story/editor",
        "episode": f"story/episodes/{stock.episode}",
        "episode-editor": f"story/editor/episodes/{stock.episode}",
        "speaker": "story/editor/speakers/new",
        "terrains": "terrains",
        "terrain-editor": "terrains/forest",
        "catalogue": "hangar/catalogue",
        "prices": "intermission/prices",
        "gifts": "intermission/gifts",
        "new-machine": "hangar/new",
        "machine-editor": f"machines/{stock.machine}/edit",
        "new-scenario": "new-scenario",
        "import-scenario": "import-scenario",
        "export-scenario": f"scenarios/{stock.scenario}/export",
        "line-up": "scenarios/stern-chase/line-up",
        "paste": "hangar/paste",
    }.items():
        gm.visit(f"/c/{stock.campaign.id}/{path}", name)
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": STAT_BLOCK.encode()}
    with gm.page.expect_navigation():
        gm.page.set_input_files("[type=file]", file)
    gm.look("paste-preview")

    gm.visit(f"/c/{stock.campaign.id}/scenarios/{stock.scenario}", "editor")
    gm.open_tabs("editor")
    gm.seat.press(gm.page.locator('[data-open="units"]'))
    gm.press("li:has([data-toggle]) button", "editor-unit", until="#inspector select")
    gm.seat.press(gm.page.locator('[data-open="mission"]'))
    gm.press('[data-recipe="rival"]', "editor-trigger", until="#opened textarea")
    gm.seat.press(gm.page.locator("#undo"))
    gm.seat.press(gm.page.locator('[data-open="mission"]'))
    gm.press('[data-recipe="modifier"]', "editor-modifier", until="#opened .only-when")
    gm.seat.press(gm.page.locator("#undo"))
    gm.visit(f"/b/{stock.battle}/mission", "battle-mission")

    gm.page.goto(f"{gm.site}/c/{stock.campaign.id}/scenarios/{stock.scenario}/difficulty")
    gm.page.locator("#study-more").wait_for(timeout=120_000)
    gm.press("#study-fold summary", "difficulty", until="#chances")

    gm.visit(f"/b/{stock.confirmed}/result", "confirmed-result")
    gm.visit(f"/b/{stock.confirmed}/result/correction", "correction")
    gm.visit(f"/b/{stock.confirmed}/share", "share")
    gm.visit(f"/b/{stock.shipped}", "big-battle")
    _by_post(gm, stock)
    gm.open_tabs("by-post")
    _at_the_battle(gm, stock)
    gm.seat.open_tab("roster")
    gm.press('tr[data-unit="b"] [data-select]', "selection", until="#several")
    for name in "calls", "modifier", "line", "swap":
        gm.press(f'[data-dialog$="/{name}"]', name, until="#dialog[open]")
        gm.page.keyboard.press("Escape")
    gm.press('[data-aim="paint"]', "painting", until="#aiming")
    gm.seat.press(gm.page.locator('[data-aim="add"]'))
    gm.seat.tap(4, 3)
    gm.page.locator("#dialog[open]").wait_for()
    gm.look("adding")


def as_a_spectator(spectator, stock):
    _sit_down(spectator, stock.spectator)
    spectator.visit(f"/c/{stock.campaign.id}/pilots", "pilots")
    spectator.visit(f"/c/{stock.campaign.id}/journal", "journal")
    _by_post(spectator, stock)
    spectator.visit(f"/b/{stock.battle}", "battle")
    spectator.open_tabs("battle")
    spectator.visit(f"/c/{stock.campaign.id}", "home")
    spectator.press("#alone > form button", "alone", until="#solo-briefing[open]")


def in_an_empty_campaign(gm, stock):
    campaign = f"/c/{stock.empty.id}"
    _sit_down(gm, stock.empty.gm)
    for name in "pilots", "hangar", "intermission", "journal", "dice":
        gm.visit(f"{campaign}/{name}", name)
    for name, path, form in [
        ("pilot", "pilots/new", "#builder"),
        ("machine", "hangar/new", "#editor"),
        ("scenario-file", "import-scenario", "main form"),
    ]:
        gm.page.goto(f"{gm.site}{campaign}/{path}")
        gm.be_refused(form, name)


def _sit_down(member, seated):
    member.visit(f"/seat/{seated.token}", "personal-link")
    member.press(".confirm", "home", until="#hangar")


def _as_a_member(member, stock):
    for name in "pilots", "hangar", "feats", "battles", "members", "journal":
        member.visit(f"/c/{stock.campaign.id}/{name}", name)
    member.visit(f"/c/{stock.campaign.id}/pilots/{stock.pilot}", "pilot")
    member.visit(f"/c/{stock.campaign.id}/machines/{stock.machine}", "machine")
    member.visit(f"/b/{stock.unconfirmed}/result", "result-to-confirm")
    member.visit(f"/b/{stock.confirmed}/report", "report")


def _by_post(member, stock):
    member.page.goto(f"{member.site}/b/{stock.by_post}")
    member.page.locator(".absence[open]").wait_for()
    member.look("absence")
    member.press(".absence .confirm", "by-post")


def _at_the_battle(member, stock):
    member.visit(f"/b/{stock.battle}", "battle")
    member.seat.open_tab("log")  # A phone hides its tabs during a decision.
    member.open_tabs("battle")
    member.press(".menu summary", "battle-menu")
    member.page.keyboard.press("Escape")


ALL = {
    "stranger": as_a_stranger,
    "player": as_a_player,
    "gm": as_the_gm,
    "spectator": as_a_spectator,
    "empty": in_an_empty_campaign,
}
