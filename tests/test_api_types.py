"""A value of the wrong type gives a Refusal."""

import pytest

import turnsheet

CALLS = {
    "Game": lambda game, value: turnsheet.Game(value),
    "new: game": lambda game, value: turnsheet.new(value, game.path),
    "new: path": lambda game, value: turnsheet.new("pls", value),
    "new: seed": lambda game, value: turnsheet.new("pls", game.path, seed=value),
    "new: start": lambda game, value: turnsheet.new("pls", game.path, start=value),
    "restore": lambda game, value: turnsheet.restore(value, game.path),
    "move": lambda game, value: game.play(value),
    "argument": lambda game, value: game.play("add", name=value),
    "roster": lambda game, value: game.play("import", roster=value),
    "dice": lambda game, value: game.next(dice=value),
    "die": lambda game, value: game.next(dice={"air": value}),
    "question": lambda game, value: game.ask(value),
    "export": lambda game, value: game.export(value),
    "table": lambda game, value: game.export(game.path.with_suffix(".csv"), value),
    "delimiter": lambda game, value: game.export(game.path.with_suffix(".csv"), delimiter=value),
    "report": lambda game, value: game.report(value),
}


@pytest.mark.parametrize("call", CALLS)
def test_it_is_refused_and_nothing_changes(game, call):
    before = game.read_bytes()
    for value in ([[4]], object()):
        with pytest.raises(turnsheet.Refusal, match=r"type|takes"):
            CALLS[call](turnsheet.Game(game), value)
    assert game.read_bytes() == before
