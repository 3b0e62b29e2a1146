import pytest

from app.table.viewer import Role
from app.views.effects import caption_side
from tests.boards import drawn
from tests.views.test_units import seen_by


@pytest.mark.parametrize(
    ("picture", "side"),
    [
        ("... .Ab ...", "north"),
        (".b. .A. ...", "south"),
        (".b. .A. .C.", "west"),
        ("A. b.", "east"),
        ("Ab C.", "south"),
    ],
)
def test_a_caption_stands_where_nobody_does_and_on_the_map(picture, side):
    battle = drawn(picture)
    units = seen_by(Role.PLAYER, battle)
    assert caption_side(units["A"], battle.board, units.values()) == side
