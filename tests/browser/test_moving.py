from playwright.sync_api import expect

FLYER = {"suited": ["air", "ground"]}
SHIP = {"name": "Carrier", "size": "ship", "hp": 4000, "suited": ["ground"], "move": 1}


def test_a_move_is_a_ghost_until_it_is_confirmed(game):
    game = game("A.#..... ........ .......b")
    player = game.player
    player.tap(3, 0)
    expect(player.page.locator("#over .ghost")).to_have_count(1)
    assert len(player.page.locator("#under .path.line").get_attribute("points").split()) == 6
    player.tap(1, 2)
    assert game.unit("A")["at"] == [0, 0]

    player.commit()
    assert game.unit("A")["at"] == [1, 2]
    expect(player.token("A")).to_have_attribute("data-at", "1,2")
    expect(player.console).to_contain_text(player.says("It has already moved this turn."))
    assert player.lit_cells() == set()


def test_the_lit_cells_are_the_legal_ones_and_another_says_why_not(game):
    game = game("A.b... ##....")
    assert game.player.lit_cells() == {(1, 0)}
    game.player.tap(3, 0)
    expect(game.player.console).to_contain_text(game.player.says("Too far, or the way is blocked."))
    expect(game.player.gold).to_be_disabled()


def test_flying_crosses_water_that_walking_cannot(game):
    game = game("A~~..b", A={"machine": FLYER | {"half_suited": []}})
    player = game.player
    assert player.lit_cells() == set()
    player.choose("button", "Fly")
    player.tap(2, 0)
    player.photograph("flying")
    player.commit()
    assert (game.unit("A")["at"], game.unit("A")["mode"]) == ([2, 0], "fly")
    expect(player.token("A").locator('[href$="#air"]')).to_have_count(1)


def test_floating_up_to_swim_leaves_no_weapon_usable(game):
    game = game("Ab~~", A={"under": "~"})
    player = game.player
    player.choose("button", "Float")
    expect(player.weapon("hawk")).to_contain_text(player.says("It cannot fight while swimming."))
    player.commit()
    assert game.unit("A")["mode"] == "float"
    expect(player.token("A").locator('[href$="#swimming"]')).to_have_count(1)


def test_a_swimmer_dives(game):
    game = game("A~~.b", A={"under": "~", "mode": "float"})
    player = game.player
    player.choose("button", "Dive")
    expect(player.gold).to_have_text(player.says("Dive on the spot"))
    player.commit()
    assert game.unit("A")["mode"] == "walk"
    expect(player.log).to_contain_text(
        player.says("%(unit)s dives, and is at %(cell)s.", unit="Pilot A", cell="A1")
    )


def test_a_stranded_flyer_takes_off_in_a_whole_turn(game):
    game = game("A...b", A={"machine": {"suited": ["air"]}})
    player = game.player
    expect(player.token("A").locator('[href$="#stranded"]')).to_have_count(1)
    player.choose("button", "Fly")
    expect(player.gold).to_have_text(player.says("Take off (the whole turn)"))
    player.commit()
    assert (game.unit("A")["mode"], game.view["acting"]) == ("fly", ["b"])


def test_a_large_machine_goes_where_it_would_cover_the_cell(game):
    game = game("A....... .......b", A={"machine": {"size": "large"}})
    game.player.tap(6, 1)
    game.player.commit()
    assert game.unit("A")["at"] == [5, 0]


def test_delaying_takes_a_later_place(game):
    game = game("A..b..c")
    player = game.player
    player.choose("button", "Delay")
    assert player.lit_cells() == set()
    player.tap(6, 0)
    expect(player.gold).to_contain_text("Pilot c")
    player.press(player.console.get_by_role("button", name="Pilot b"))
    player.photograph("delay")
    player.commit()
    assert game.view["order"] == ["b", "A", "c"]


def test_an_acting_group_plays_in_any_order(game):
    game = game("A.B....c")
    player = game.player
    player.tap(2, 0)
    player.tap(3, 0)
    player.end_turn()
    assert (game.unit("B")["at"], game.view["acting"]) == ([3, 0], ["A"])
    expect(player.console.locator(".head")).to_contain_text("Pilot A")


def test_docking_resupplies_and_launching_gives_a_whole_turn(game):
    game = game(
        "S.....A. ........ ........ .......b",
        order="ASb",
        A={"hp": 100, "en": 0},
        S={"machine": SHIP, "owner": None, "pilot": {"named": False}},
    )
    player = game.player
    player.open_drawer("more")
    dock = player.button("Dock with %(ship)s", ship="Carrier")
    expect(dock).to_be_disabled()
    expect(dock).to_contain_text(player.says("It must be right beside the ship."))
    player.tap(4, 0)
    player.open_drawer("more")
    expect(dock).to_be_enabled()
    player.tap(2, 2)
    player.photograph("dock")
    player.commit()
    assert (game.unit("A")["status"], game.unit("A")["hp"]) == ("docked", 864)
    expect(player.token("S").locator(".passengers")).to_have_text("1")

    game.gm_does("end", unit="S")
    game.gm_does("end", unit="b")
    assert player.lit_cells() == {(4, 0), (4, 1), (4, 2), (4, 3)}
    player.tap(4, 3)
    player.photograph("launch")
    player.commit()
    player.tap(6, 3)
    player.tap(7, 3)
    player.commit()
    assert game.view["waiting"] == [{"unit": "b", "for": "reaction"}]
