"""Uploaded pictures on the board, judged by the pixels that a player sees."""

import pytest

from tests.battle_files import battle_file
from tests.pictures import opened, plain

GREEN = (0, 255, 0)
SHIP = {"size": "ship", "silhouette": "cruiser"}


@pytest.fixture
def green(campaign):
    """The id of a plain green picture."""
    row = (f"green{campaign.id}", campaign.id, plain(GREEN))
    columns = "id, campaign_id, data, created_at"
    campaign.server.sql(f"INSERT INTO picture ({columns}) VALUES (?, ?, ?, datetime())", *row)
    return row[0]


def greenness(seat, file, campaign):
    """How green the board is at a point, given in cells, from 0 to 255."""
    seat.sit(campaign.join("Mei"), campaign.start(file))
    seat.page.evaluate(
        """() => Promise.all([...document.querySelectorAll("#layers image")].map(
            image => Object.assign(new Image(), {src: image.href.baseVal}).decode()))"""
    )
    board = opened(seat.page.locator("#layers").screenshot()).convert("RGB")
    cell = board.height / len(file["map"])

    def at(x, y):
        red, green, blue = board.getpixel((int(x * cell), int(y * cell)))
        return max(0, green - max(red, blue))

    return at


def test_a_picture_fills_its_sides_base_and_fades_when_it_falls(campaign, new_seat, green):
    pictured = {"picture": green}
    file = battle_file(
        """
        Abcd...
        .......
        .......
        .......""",
        A={"machine": pictured},
        b={"machine": pictured},
        c={"machine": pictured, "hp": 0},
        d={"machine": SHIP | pictured},
    )
    at = greenness(new_seat(), file, campaign)
    assert min(at(0.5, 0.5), at(1.5, 0.5), at(5, 2), at(3.6, 3.2)) > 200
    assert at(0.75, 0.3) > 200 > at(1.8, 0.2), "a circle has room where a diamond has none"
    assert at(2.5, 0.5) < 120
    assert at(6.9, 0.1) < 40


def test_a_ship_without_a_picture_keeps_its_own_silhouette(desktop_game):
    game = desktop_game("A...b ..... ..... .....", A={"machine": SHIP})
    assert game.player.token("A").locator('use[href$="#cruiser"]').count() == 1


def test_a_backdrop_lies_where_it_was_put_and_the_terrain_tints_it(campaign, new_seat, green):
    file = battle_file("A...b ..~.. .....")
    file["backdrop"] = {"picture": green, "x": 1, "y": 1, "width": 2, "height": 1}
    at = greenness(new_seat(), file, campaign)
    ground, water, beside, below = at(1.5, 1.5), at(2.5, 1.5), at(3.5, 1.5), at(1.5, 2.5)
    assert ground > water > max(beside, below)
