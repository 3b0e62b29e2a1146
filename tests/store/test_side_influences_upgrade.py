import zlib
from dataclasses import replace

import pytest
from pydantic_core import to_json

from app.rules.feats import Influence
from app.store import snapshots
from app.table.state import GameState
from app.table.table import Table
from tests.boards import drawn

FOG = Influence("Fog", (), side_wide=True)
FOGGED = {"influences": (FOG,)}


def read_as_version_1(battle):
    state = GameState(1, battle, Table(), ())
    document = snapshots.unpack(snapshots.VERSION, snapshots.pack_snapshot(state))
    del document["battle"]["side_influences"]
    stored = (1, snapshots.pack_setup(state)), (1, zlib.compress(to_json(document)))
    return snapshots.unpack_state(*stored).battle


@pytest.mark.parametrize(
    ("specs", "sides"),
    [
        pytest.param({"c": FOGGED, "d": FOGGED}, ["red"], id="one side"),
        pytest.param(dict.fromkeys("ABcd", FOGGED), ["blue", "red"], id="both sides"),
        pytest.param(dict.fromkeys("Bcd", FOGGED), ["red"], id="B came over from red"),
        pytest.param({"c": FOGGED}, ["red"], id="d came over from blue"),
        pytest.param(dict.fromkeys("cd", FOGGED | {"hidden": True}), ["red"], id="hidden"),
        pytest.param({"c": FOGGED | {"hp": 0}}, [], id="lifted from all but the fallen"),
        pytest.param({"c": {"influences": (Influence("Fog", ()),)}}, [], id="a unit's own"),
    ],
)
def test_a_side_gets_the_modifier_that_its_units_bore(specs, sides):
    battle = drawn("ABcd", rules={"area_morale": False}, **specs)
    upgraded = replace(battle, side_influences=dict.fromkeys(sides, (FOG,)))
    assert read_as_version_1(battle) == upgraded
