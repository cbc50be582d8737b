"""Rosters with a publisher's habits. Every unit here is made up."""

import openpyxl
import pytest

from tests.support.printed import Importer
from turnsheet.errors import Question


@pytest.mark.parametrize(
    "lines",
    [
        ["Flag|Name|Steps", "Allied|Heron|4", "Axis|Plover|3"],
        ["Name|Steps", "Allied forces|", "Heron|4", "AXIS|", "Plover|3"],
        ["Allied Order of Battle", "Name|Steps", "Heron|4", "Axis Order of Battle", "Name|Steps", "Plover|3"],
    ],
)
def test_a_column_or_a_band_names_the_player(tmp_path, lines):
    player = Importer(tmp_path, "Axis,Allies")
    player.bring("import", lines)
    assert player.units("player", "formation") == {"Heron": ("Allies", None), "Plover": ("Axis", None)}


def test_a_sheet_names_the_player_and_an_error_in_another_column_does_not_count(tmp_path):
    player, book = Importer(tmp_path, "Axis,Allies"), openpyxl.Workbook()
    book.active.title = "Allied"
    for row in (["Unit", "Average"], ["Heron", "#DIV/0!"]):
        book.active.append(row)
    book.save(tmp_path / "r.xlsx")
    assert "Not used: Average. Found 1 Allies unit." in player.bring("import", tmp_path / "r.xlsx")


def test_a_unit_with_a_players_name_in_its_own_is_no_band(player):
    player.bring("import", ["Unit|Steps", "Heron|4", "Blue Lancers|", "Plover|3"])
    assert player.units("player") == dict.fromkeys(["Heron", "Blue Lancers", "Plover"], ("Red",))


def test_ditto_marks_and_footnote_marks(player):
    said = player.bring("import", ["Formation|Unit|Steps", "Elm Div|Heron|4*", "''|Plover†|3²", "〃|Snipe|ditto"])
    assert player.units("formation", "strength") == {
        "Heron": ("Elm Div", 4),
        "Plover": ("Elm Div", 3),
        "Snipe": ("Elm Div", 3),
    }
    assert "Footnote marks do not count, as in 4*, Plover†, 3²" in said


def test_with_both_a_strength_and_steps_it_asks(player):
    lines = ["Unit|Strength|Steps", "Heron|12|3"]
    with pytest.raises(Question, match=r"Strength or Steps\? Give it with --steps"):
        player.bring("import", lines)
    assert "Not used: Strength." in player.bring("import", lines, steps="steps")
    player.bring("import", ["Unit|Strength|Steps", "Plover|6|2"], steps="Strength")
    player.bring("import", ["Unit|Max steps|Steps", "Snipe|5|2"])
    player.bring("import", ["Unit|Status|Strength|Steps|Steps lost", "Wren|in play|4|1|3"])
    assert player.units("strength") == {"Heron": (3,), "Plover": (6,), "Snipe": (5,), "Wren": (4,)}
