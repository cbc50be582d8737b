"""Whole games in real workbooks: by the shipped buttons, by the command line, and by the Python API."""

import csv
import json
import re
import tomllib

import openpyxl
import pytest

import turnsheet
from tests.games.last_patrol.patrol import GERMANS, Patrol
from tests.support.excel import Excel, buttons_in
from tests.support.players import in_memory
from turnsheet.engine.commands import LOOK
from turnsheet.engine.templates import template_text
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.games.last_patrol.sheets import round_sheet
from turnsheet.hosts.closed import ClosedFile


class AtExcel:
    def __init__(self, path):
        self.excel = Excel(path)
        player = self.player
        lines = ((name, line["key"]) for name in ("Americans", "Germans") for line in player.listing(name))
        self._cells = {unit: player.line_of(name, unit).reference for name, unit in lines}

    @property
    def player(self):
        return Patrol(self.excel.window())

    def click(self, caption, *units, answers=()):
        """Select the Americans and then the Germans, and click. Gives the message boxes that came up."""
        for german in (False, True):
            if cells := [self._cells[name] for name in units if (name in GERMANS) == german]:
                self.excel.select("Round", ",".join(cells))
        return self.excel.click(caption, answers)


def test_an_american_win_by_vehicle_capture_played_with_the_buttons(workbook):
    table = AtExcel(workbook)
    for click in [
        ("Load US 1A into Buffalo 1", "US 1A"),
        ("Next Round",),
        ("More",),
        ("Count actions and moves",),
        ("Drive Buffalo 1 and Buffalo 2 to the river", "Buffalo 1", "Buffalo 2"),
        ("Drive Buffalo 1 and Buffalo 2 to the north bank",),
        ("Unload Buffalo 1", "Buffalo 1"),
    ]:
        assert table.click(*click) == [], click
    assert table.click("Open", "German 1C") == []  # the first such button is at close range
    table.player.fill("Attack dice", "4 4")
    assert table.click("Buffalo 1 suppresses German 1C") == []
    table.player.type("Units", "German 1C", "Figures", "2 Regular")
    table.player.type("Units", "German 2A", "Condition", "Disrupted")
    assert table.click("More") == []
    assert table.click("Roll dice", answers=["4"]) == ["How many dice?"]
    assert table.player.screen()["headline"].startswith("Rolled 4 dice: ")
    for caption in ("Next Round", "That is right", "Buffalo 1 captures German 1C", "Next Round"):
        assert table.click(caption) == [], caption
    assert table.player.row("Units", "German 2A")["Condition"] == "Pinned"
    assert table.click("Drive Buffalo 1 to the river", "Buffalo 1") == []
    assert table.click("Drive Buffalo 1 to the south bank") == ["The game is over, and the Americans have won."]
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
    # One that follows the game has no caption in the file, and selecting a row needs no button.
    expected = [(each.label or f"Click_{each.name}", f"Click_{each.name}") for each in buttons if each.name != LOOK]
    # On a screen, a button is a clear shape over the cell that has its caption.
    sheet = openpyxl.load_workbook(workbook, data_only=True)["Round"]
    fixed = (box for box in round_sheet.SCREEN.boxes if box.button and box.button != box.part)
    under = {f"Click_{box.button}": sheet.cell(box.spot.top + 1, box.spot.left + 1).value for box in fixed}
    assert sorted({(under.get(caption, caption), macro) for caption, macro in shown.items()}) == sorted(expected)
    assert len(dict(expected)) == len(expected)


def test_the_workbook_shows_six_tabs_at_most_besides_the_players_own(workbook):
    sheets = openpyxl.load_workbook(workbook, read_only=True).worksheets
    shown = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
    assert (shown[0], shown[-1], len(shown[:-1]) <= 6) == ("Round", "Notes", True)


def test_the_offers_of_the_status_go_to_the_python_api(workbook, run):
    game, played = turnsheet.Game(workbook), []
    game.next()
    game.play("mark", unit="German 2A", condition="disrupted")
    game.play("adjacent", units=["German 2A", "US 1A"], crossed=True)
    while (status := json.loads(run("status", workbook, "--json")))["round"] == 1:
        offer = status["offers"][0]
        played.append((status["stage"], offer["needs"]))
        game.play(offer["command"], **offer["args"])
    stages = ["action", "adjacency", "captures", "captures", "transfers"]
    assert (played, status["units"][0]["captives"]) == ([(stage, None) for stage in stages], {"Regular": 1})


def test_the_demo_tells_its_story_with_no_warning_and_no_die_to_spare():
    script = tomllib.loads(template_text("last-patrol", "demo.toml"))
    player = in_memory("last-patrol", script["seed"])
    outcomes = [player.play(move.pop("do"), **move) for move in script["moves"]]
    assert [note for each in outcomes for note in each.notes] == ["The game is over, and the Americans have won."]
    told = " ".join(sentence for each in outcomes for sentence in each.sentences)
    assert re.search("Buffalo 2 captures German 2A.*German 2A is lost with Buffalo 2.*1 Officer with US 1A", told)


def test_the_demo_is_a_whole_game_with_exports_and_a_report(tmp_path, run):
    assert "The Americans have won" in run("demo", "last-patrol", "--to", tmp_path)
    report = (tmp_path / "last-patrol-demo-report.html").read_text(encoding="utf-8")
    headings = re.findall("<summary><strong>([^<]*)", report)
    assert headings == ["Set-up", *(f"Round {number}" for number in range(1, 6))]
    assert "The Americans have won" in report.partition("<h2>")[0]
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
