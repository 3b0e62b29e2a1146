"""The gold button in the narrowest console of a desktop."""

import pytest

from app.locales.language import Language


@pytest.mark.parametrize("language", Language)
def test_a_long_caption_takes_two_lines_at_most(game_on, new_seat, language):
    seat = new_seat(language=language)
    seat.page.set_viewport_size({"width": 1100, "height": 700})
    game_on(seat, "A..b", b={"pilot": {"name": "Commander Doyle"}})

    seat.tap(2, 0)
    seat.tap(3, 0)

    seat.photograph("long-caption")
    caption, cost = (seat.gold.locator(f"> {each}").bounding_box() for each in ("span", "small"))
    assert caption["height"] < 45
    assert caption["y"] + caption["height"] <= cost["y"]
