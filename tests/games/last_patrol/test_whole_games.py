"""Whole games in real workbooks: by the shipped buttons, by the command line, and by the Python API."""

import csv
import json

import pytest

import turnsheet
from tests.games.last_patrol.patrol import Patrol
from tests.support.excel import Excel, buttons_in
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile

NO = 7  # a message box's answer


class AtExcel:
    def __init__(self, path):
        self.excel = Excel(path)
        units = self.player.table("Units")
        self._cells = {row["Unit"]: row.where("Unit").partition("!")[2] for row in units.rows()}

    @property
    def player(self):
        return Patrol(self.excel.window())

    def click(self, caption, *units, answers=()):
        """Select units and click. Gives the message boxes that came up."""
        if units:
            cells = ",".join(self._cells[name] for name in units)
            self.excel.vba('Worksheets("Units").Activate', f'Worksheets("Units").Range("{cells}").Select')
        return self.excel.click(caption, answers)


def test_an_american_win_by_vehicle_capture_played_with_the_buttons(workbook):
    table = AtExcel(workbook)
    for click in [
        ("Load/Unload", "Buffalo 1", "US 1A"),
        ("Next Turn",),
        ("Go North", "Buffalo 1", "Buffalo 2"),
        ("Go North", "Buffalo 1", "Buffalo 2"),
        ("Load/Unload", "Buffalo 1"),
    ]:
        assert table.click(*click) == [], click
    assert "Give the hexes" in table.click("Suppress", "German 1C", "Buffalo 1", answers=["1 / 4 4"])[0]
    table.player.type("Units", "German 1C", "Figures", "2 Regular")
    table.player.type("Units", "German 2A", "Condition", "Disrupted")
    table.player.fill("Number of dice", 4)
    assert table.click("Roll Dice") == []
    assert table.player.rows("Ticker")[1]["Now"].startswith("Rolled 4 dice: ")
    assert "Buffalo 1 can capture German 1C" in table.click("Next Turn", answers=[NO])[0]
    for click in [("Capture", "German 1C"), ("Next Turn",)]:
        assert table.click(*click) == [], click
    assert table.player.row("Units", "German 2A")["Condition"] == "Pinned"
    assert table.click("Go South", "Buffalo 1", "Buffalo 2") == []
    assert table.click("Go South", "Buffalo 1", "Buffalo 2") == ["The game is over, and the Americans have won."]
    assert table.excel.formula("TLP_WINNER") == "American"
    prisoners = table.player.row("Units", "German 1C")
    assert [prisoners[column] for column in ("Figures", "Condition", "Position")] == [
        "2 Regular",
        "Captured",
        "South bank",
    ]


def test_an_american_win_by_infantry_capture_played_on_the_command_line(workbook, run):
    def play(command, *words, code=0):
        return run(command, workbook, *words, code=code)

    play("next")
    play("load", "Buffalo 2", "US 2A", "US 2B")
    play("place", "Buffalo 2", "--at", "north")
    play("unload", "Buffalo 2")
    play("casualty", "US 2B", "Elite")
    play("adjacent", "German 1A", "US 2A")
    play("mark", "German 1A", "disrupted")
    before = workbook.read_bytes()
    assert "--skip-captures" in play("next", code=2)
    assert workbook.read_bytes() == before
    play("next", "--skip-captures")
    play("phase", "status")
    play("capture", "--take", "Officer", "--give-up", "Regular")
    play("transfer", "US 2A", "US 2B")
    play("next")
    play("load", "Buffalo 2", "US 2A", "US 2B")
    assert "The Americans win" in play("place", "Buffalo 2", "--at", "south")
    status = json.loads(play("status", "--json"))
    assert [status[key] for key in ("game", "round", "night", "winner")] == ["last-patrol", 3, True, "american"]
    units = {unit["unit"]: unit for unit in status["units"]}
    assert (units["US 2A"]["captives"], units["US 2B"]["figures"]) == ({"Officer": 1}, {"Regular": 4})


def test_a_german_win_in_which_the_prisoners_go_down_with_a_buffalo(workbook):
    game = turnsheet.Game(workbook)
    game.next()
    game.play("place", units=["Buffalo 1"], at="north")
    game.play("adjacent", units=["Buffalo 1", "German 2A"])
    game.play("mark", unit="German 2A", condition="disrupted")
    game.play("phase", to="status")
    game.play("capture")
    game.next()
    game.play("place", units=["Buffalo 1"], at="river")
    assert "German 2A is lost with Buffalo 1" in game.play("mark", unit="Buffalo 1", condition="heavy").sentences[1]
    for _ in range(3):
        game.next()
    assert (game.status()["round"], game.status()["winner"]) == (5, None)
    assert "The Germans win" in game.next().sentences[-1]
    with pytest.raises(Refusal, match="game is over"):
        game.next()
    track = Patrol(ClosedFile(workbook)).rows("RoundTrack")
    assert [(row["Captives held"], row["Germans lost"], row["Winner"]) for row in track] == [
        (4, 0, None),
        (0, 4, None),
        (0, 0, None),
        (0, 0, None),
        (0, 0, "German"),
    ]


def test_every_button_is_on_a_sheet_under_a_caption_of_its_own(workbook):
    buttons, shown = GAMES["last-patrol"].all_buttons.values(), buttons_in(workbook)
    assert sorted(shown.items()) == sorted((button.label, f"Click_{button.name}") for button in buttons)


def test_the_demo_is_a_whole_game_with_exports_and_a_report(tmp_path, run):
    assert "The Americans have won" in run("demo", "last-patrol", "--to", tmp_path)
    report = (tmp_path / "last-patrol-demo-report.html").read_text(encoding="utf-8")
    headings = [line[3:] for line in report.splitlines() if line.startswith("## ")]
    assert headings == ["Where the game stands", "Set-up", *(f"Round {number}" for number in range(1, 6))]
    assert "US 1A suppresses German 1A" in report
    assert "die 1 of" not in report
    for table, rows in {"oob": 12, "turns": 5}.items():
        with (tmp_path / f"last-patrol-demo-{table}.csv").open(encoding="utf-8-sig") as file:
            assert len(list(csv.DictReader(file))) == rows


def test_an_exported_log_restores_the_game_with_its_edits_and_its_dice(workbook, tmp_path):
    game = turnsheet.Game(workbook)
    Patrol(ClosedFile(workbook)).setting("Rounds", 6)
    Patrol(ClosedFile(workbook)).type("StartingUnits", "US 1A", "Unit", "=4/3")
    game.next()
    game.play("casualty", unit="=4/3", figures="Officer")
    dice = game.play("roll", number=12).sentences
    game.undo()
    game.export(tmp_path / "log.csv", delimiter=";")
    restored = turnsheet.restore(tmp_path / "log.csv", tmp_path / "restored.xlsm")
    assert restored.status() == game.status()
    assert restored.report() == game.report()
    assert len(Patrol(ClosedFile(restored.path)).rows("RoundTrack")) == 6
    assert restored.play("roll", number=12).sentences == dice
