from tests.games import mission_file


def test_the_gm_is_offered_each_zone_and_enemy_and_sees_what_was_chosen(campaign):
    zones = {"gate": {"cells": [[1, 0]], "labels": {"en": "<North> gate"}}}
    stances = {"A": {"stance": "go", "zone": "gate"}, "b": {"stance": "hunt", "target": "A"}}
    battle = campaign.start(mission_file("A.b", zones=zones, **stances))
    page = campaign.gm.visitor().get(f"/b/{battle}/gm").text
    assert "selected>Go to &lt;North&gt; gate</option>" in page
    assert "selected>Hunt Pilot A</option>" in page
