import pytest
from playwright.sync_api import expect

from tests.battle_files import GUN, HAWK

LINE = {"name": "cannon", "method": "area", "shape": "line", "reach": 4, "damage": 400, "en": 30}
BLAST = LINE | {"shape": "blast", "reach": 1, "range": [2, 5]}
RING = LINE | {"shape": "ring", "reach": 1}


def armed(*weapons):
    return {"machine": {"weapons": list(weapons)}}


@pytest.mark.journey
def test_move_and_attack_takes_three_taps_with_the_best_weapon_chosen(game):
    game = game("A.....b .......", b={"hp": 150})
    player = game.player
    player.tap(5, 0)
    player.tap(6, 0)
    expect(player.weapon("hawk")).to_have_attribute("aria-pressed", "true")
    too_near = player.says(
        "Out of range: %(distance)s away, needs %(needs)s.", distance=1, needs="2–4"
    )
    expect(player.weapon("gun")).to_contain_text(too_near)
    expect(player.console.locator(".forecast .odds .hit")).to_contain_text(["80%", "80%", "60%"])
    expect(player.console.locator(".forecast .plot")).to_have_count(3)
    expect(player.gold).to_contain_text(f"hawk · {player.says('≈%(damage)s damage', damage=195)}")
    player.photograph("forecast")
    player.commit()
    view = game.view
    assert view["units"]["A"]["at"] == [5, 0]
    assert view["attack"]["strikes"] == [{"unit": "A", "weapon": "hawk", "mercy": False}]


def test_the_forecast_says_why_its_dice_are_not_the_weapons_own(game):
    player = game("Ab", A={"mp": 150}).player
    player.tap(1, 0)
    expect(player.weapon("hawk")).to_contain_text("35d10")
    expect(player.console.locator(".forecast")).to_contain_text(f"35d12 {player.says('(morale)')}")


def test_mercy_shows_what_it_would_change_and_never_destroys(game):
    game = game("Ab", b={"hp": 50})
    player = game.player
    player.tap(1, 0)
    destroyed = player.console.locator(".forecast .odds:not(.heads) > :nth-child(6)")
    expect(destroyed.first).to_contain_text("80%")
    would_disable = player.says("%(chance)s if it evades", chance="40%")
    expect(player.page.locator("#toggle-mercy")).to_contain_text(would_disable)
    player.press(player.page.locator("#toggle-mercy"))
    expect(destroyed).to_contain_text([" 0%"] * 3)
    player.photograph("mercy")
    player.commit()
    assert game.view["attack"]["strikes"][0]["mercy"]


def test_a_burst_shows_every_shot_in_the_log(game):
    game = game("A.b", A=armed(GUN | {"shots": 3, "dice": "7d10"}))
    game.player.tap(2, 0)
    game.player.commit()
    game.gm_does("evade", unit="b")
    log = game.player.open_tab("log")
    game.player.press(log.locator("summary").last)
    shots = game.logged("attack")[0]["blows"][0]["shots"]
    d20s = log.locator("details[open] .sum").first.locator(".die")
    expect(d20s).to_have_text([f"d20{shot['d20']['total']}" for shot in shots])
    assert len(shots) == 3
    game.player.photograph("burst")


def test_a_multi_lock_gathers_targets_up_to_its_locks(game):
    game = game("A.bcd", A=armed(GUN | {"locks": 2}))
    player = game.player
    for x in 2, 3, 4:
        player.tap(x, 0)
    expect(player.console.locator(".matchup")).to_contain_text(["Pilot c", "Pilot d"])
    player.photograph("multi-lock")
    player.commit()
    assert game.view["attack"]["targets"] == ["c", "d"]


def test_a_weak_point_in_range_is_shown_and_doubles_the_damage(game):
    ship = {"size": "ship", "hp": 4000, "weak_points": [[0, 0]], "shield": False, "weapons": []}
    game = game("Ab... ..... ..... .....", b={"machine": ship})
    player = game.player
    expect(player.token("b").locator(".weak-point")).to_have_count(1)
    player.tap(3, 2)
    expect(player.console.locator(".matchup")).to_contain_text(player.says("Weak point ×2"))
    expect(player.console.locator(".mean")).to_have_text("≈389")
    player.photograph("weak-point")
    player.commit()
    assert game.logged("attack")[0]["blows"][0]["blow"]["formula"]["weak_point"]


def test_a_line_weapon_shows_its_area_and_the_friend_in_it_first(game):
    game = game("A.B.c ....d", A=armed(HAWK, LINE))
    player = game.player
    player.pick_weapon("cannon")
    player.tap(4, 0)
    caught = player.console.locator(".caught li")
    expect(caught).to_contain_text([player.says("Friend"), "Pilot c"])
    expect(player.page.locator("#commit .why")).to_contain_text("Pilot B")
    player.photograph("area")
    player.commit()
    assert [game.unit(unit)["hp"] for unit in "Bcd"] == [464, 464, 864]


def test_a_blast_is_aimed_at_a_cell_and_a_ring_needs_no_aim(game):
    game = game("A..c. ...dB", order="ABcd", A=armed(BLAST), B=armed(RING))
    player = game.player
    player.pick_weapon("cannon")
    player.tap(2, 0)
    player.photograph("blast")
    player.commit()
    player.pick_weapon("cannon")
    player.commit()
    assert [game.unit(unit)["hp"] for unit in "cd"] == [464, 464]


def test_an_area_weapon_is_greyed_out_after_a_planned_move(game):
    game = game("A...b", A=armed(HAWK, LINE))
    game.player.tap(1, 0)
    expect(game.player.weapon("cannon")).to_contain_text(
        game.player.says("Not after moving or launching.")
    )


def test_a_joint_attack_is_opened_joined_and_fired(game):
    game = game("Ac.B", order="ABc")
    player = game.player
    player.tap(1, 0)
    player.press(player.page.locator("#go-joint"))
    player.commit()
    expect(player.console.locator(".head")).to_contain_text("Pilot B")
    player.tap(2, 0)
    player.photograph("joining")
    player.commit()
    expect(player.console).to_contain_text(player.says("Everyone has joined. Any of you can fire."))
    expect(player.gold).to_have_text(player.says("Fire the joint attack"))
    player.photograph("joint")
    player.commit()
    assert [strike["unit"] for strike in game.view["attack"]["strikes"]] == ["A", "B"]


def test_a_joint_attack_can_be_called_off(game):
    game = game("Ac B.", order="ABc", B={"owner": None})
    player = game.player
    player.tap(1, 0)
    player.press(player.page.locator("#go-joint"))
    player.commit()
    missing = player.says("In a joint attack. %(units)s can still join.", units="Pilot B")
    expect(player.console.locator(".head")).to_contain_text(missing)
    expect(player.gold).to_have_text(player.says("Fire alone"))
    player.commit(player.button("Call it off"))
    assert (game.view["joint"], game.view["acting"]) == (None, ["A", "B"])


def test_the_gold_button_is_held_back_when_an_ally_changes_its_meaning(desktop_game):
    game = desktop_game("dAcB", order="ABcd", B={"owner": None})
    page = game.player.page
    game.player.tap(0, 0)
    page.clock.install()
    page.clock.pause_at(2_000_000_000)
    step = game.gm.do(game.id, "attack", unit="B", weapon="hawk", targets=["c"], joint=True)["step"]
    expect(page.locator("#table")).to_have_attribute("data-step", str(step))
    page.clock.run_for(50)
    game.player.catch_up(step)
    expect(game.player.gold).to_contain_text("Join the attack on Pilot c")
    expect(page.locator(".changing #confirm")).to_be_visible()
