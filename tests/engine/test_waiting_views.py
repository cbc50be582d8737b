"""The tests of rules leave the views for later, and must then see what a player would."""

import pytest

from tests.support.players import in_memory, on_the_rules

STEPS = [
    lambda player: player.play("lose", unit="I/10 Pz Bn", steps=1),
    lambda player: player.play("rename", old="I/10 Pz Bn", new="Tanks"),
    lambda player: player.undo(),
    lambda player: (player.type("AirPoints", [0], "Good", 9), player.update()),
]


@pytest.mark.parametrize("step", STEPS, ids=["move", "rename", "undo", "typing"])
def test_the_tables_are_those_of_a_game_that_writes_every_click(step):
    full, quick = in_memory(start="8 Jan"), on_the_rules(start="8 Jan")
    full.next(), quick.next()
    assert quick.host.is_stale
    assert step(quick) == step(full)
    assert quick.all_rows() == full.all_rows()
