"""An export or a report keeps what it displaces."""

import pytest

import turnsheet
from tests.support.files import on_disk


@pytest.mark.parametrize("words", [("export",), ("export", "--table", "oob"), ("report",)])
def test_only_an_untouched_earlier_export_of_the_same_thing_is_replaced(new_game, run, tmp_path, words):
    game, other, out = new_game(), new_game(name="other"), tmp_path / "out" / "file.csv"
    out.parent.mkdir()
    out.write_bytes(b"%PDF-1.7")

    def write(path):
        return "is now" in run(words[0], path, out, *words[1:])

    run("next", game)
    run("next", other, "--weather", "Poor")
    run("lose", other, "I/10 Pz")
    assert write(game)
    assert out.with_name("file (old).csv").read_bytes() == b"%PDF-1.7"
    run("next", game)
    assert not write(game)
    mine = out.read_bytes()
    assert write(other)
    assert out.with_name("file (old) 2.csv").read_bytes() == mine
    assert len(list(out.parent.iterdir())) == 3


def test_an_export_leaves_out_a_chart_edit_that_a_click_would_refuse_or_take_as_a_rename(game, tmp_path):
    played, player = turnsheet.Game(game), on_disk(game)
    played.next()
    played.next()
    index = [row["Unit"] for row in player.rows("OrderOfArrival")].index("II/11 Pz Bn")
    for number, (column, value) in enumerate([("Unit", "II/11 Panzer Bn"), ("Steps", 3)]):
        player.type("OrderOfArrival", [index], column, value)
        (note,) = played.export(tmp_path / f"{number}.csv").notes
        assert ("is left out", "would double it")[number] in note
        copy = turnsheet.restore(tmp_path / f"{number}.csv", tmp_path / f"{number}.xlsm")
        copy.next()
        for status in (copy.status(), played.status()):
            assert [unit["unit"] for unit in status["units"] if "II/11 " in unit["unit"]] == ["II/11 Pz Bn"]
