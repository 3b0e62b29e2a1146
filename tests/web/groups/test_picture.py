"""The board's picture, read back pixel by pixel."""

import pytest

from app.formats.pictures import read_picture
from app.store import pictures
from tests.battle_files import battle_file
from tests.drivers.pilots import stored
from tests.pictures import RED, plain

SCALE, RULER, CELL = 1.5, 30, 54


def pixel(picture, x, y):
    """At a place that is given in cells."""
    return picture.convert("RGB").getpixel([int(SCALE * (RULER + each * CELL)) for each in (x, y)])


def test_it_has_the_pages_colours_its_rulers_and_uploaded_pictures(campaign, bot):
    with stored(campaign) as session:
        red = pictures.add(session, campaign.id, read_picture(plain(), 512))
    campaign.start(battle_file("A.b~", b={"machine": {"picture": red}}))
    picture = bot.next_post().picture

    assert pixel(picture, 1.5, 0.5) == (0x29, 0x33, 0x2F)  # ground
    assert pixel(picture, 0.935, 0.5) == (0x6C, 0xC6, 0xFF)  # the rim of a blue base
    assert pixel(picture, 2.5, 0.5) == pytest.approx(RED, abs=8)
    letters = picture.convert("L").crop((0, 0, picture.width, RULER))
    assert letters.getextrema()[1] > 200


def test_a_large_map_is_cropped_and_a_chinese_zone_gets_a_letter(campaign, bot):
    rows = ["." * 60] * 40
    rows[20] = "." * 30 + "Ab" + "." * 28
    zones = {"撤离点": {"cells": [[32, 21]]}, "伏击点": {"cells": [[29, 21]], "secret": True}}
    campaign.start(battle_file("\n".join(rows)) | {"zones": zones})
    post = bot.next_post()

    assert post.picture.size == tuple(int(SCALE * (RULER + cells * CELL + 8)) for cells in (8, 7))
    assert post.text.endswith("\nIn the picture: A 撤离点")
    assert pixel(post.picture, 5.2, 4.2) != pixel(post.picture, 2.2, 4.2) == (0x29, 0x33, 0x2F)
