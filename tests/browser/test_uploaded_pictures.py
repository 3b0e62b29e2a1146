"""A machine's picture and a pilot's portrait, when they are taller than they are wide."""

from PIL import Image

from app.formats.pictures import read_picture
from app.store import pictures
from tests.browser.seats import PHONE
from tests.drivers.pilots import stored
from tests.pictures import BLUE, RED, opened, saved


def with_red_top_left(campaign):
    picture = Image.new("RGB", (100, 300), BLUE)
    picture.paste(RED, (0, 0, 50, 100))
    with stored(campaign) as session:
        return pictures.add(session, campaign.id, read_picture(saved(picture), 512))


def is_red(element, across, down):
    shot = opened(element.screenshot()).convert("RGB")
    red, _, blue = shot.getpixel((int(across * shot.width), int(down * shot.height)))
    return red > 200 and blue < 50


def test_an_attackers_pictures_keep_their_heads_and_are_not_mirrored(campaign, game_on, new_seat):
    picture = with_red_top_left(campaign)
    uploads = {"machine": {"picture": picture}, "pilot": {"portrait": picture}}
    game = game_on(new_seat(PHONE), "Ab", order="bA", b=uploads)

    game.gm_does("attack", unit="b", weapon="hawk", targets=["A"])

    game.player.page.wait_for_load_state("networkidle")
    game.player.photograph("uploads")
    face, machine = (game.player.page.locator(f".far {each} image") for each in (".face", "> svg"))
    assert is_red(face, 0.25, 0.5)
    assert is_red(machine, 0.42, 0.2)
