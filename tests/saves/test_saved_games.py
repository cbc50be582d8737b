"""Games that a release saved open and play on, as they are and after an upgrade."""

from functools import cache

import pytest

import turnsheet
from tests.support.excel import Excel, buttons_in
from tests.support.files import csv_rows, findings, on_disk, parts
from tests.support.players import Player
from tests.support.saved import FOLDER, OLDER, PLAYED_ON, SAVED, beside, copy_of, holds, named, play_on
from turnsheet.cli import main
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile

each_older_game = pytest.mark.parametrize("path", OLDER, ids=named)
each_recorded_game = pytest.mark.parametrize("path", PLAYED_ON, ids=named)


def either_way(paths):
    ways = [(path, upgraded) for path in paths for upgraded in {False, path in OLDER}]
    ids = [f"{'upgraded' if upgraded else 'as it is'}-{named(path)}" for path, upgraded in ways]
    return pytest.mark.parametrize(("path", "upgraded"), ways, ids=ids)


YES, NO = 6, 7  # a message box's answers
FORMULAS = {  # each gives 1
    "pls": ("PLS_AIR", "Poor", 6),
    "last-patrol": ("TLP_RANGE", 3, 1),
    "campaign": ("TABLE_ODDS", "SNAFU", "Full", 5),
}


@pytest.fixture(scope="module")
def upgrade_of(tmp_path_factory):
    @cache
    def upgraded(path):
        copy = copy_of(path, tmp_path_factory.mktemp("upgraded"))
        assert main(["upgrade", str(copy)]) == 0
        return copy

    return upgraded


@pytest.fixture
def saved(path, tmp_path, upgrade_of, request):
    return copy_of(upgrade_of(path) if request.node.callspec.params.get("upgraded") else path, tmp_path)


def asks_first(status, current):
    """Whether Next Turn mentions a formation that has not moved. An older workbook has no way to mark one as done."""
    return current and any(row["activation"] and not row.get("done") for row in status.get("formations", ()))


def test_there_is_one_of_each_game():
    assert {beside(path)["game"] for path in PLAYED_ON if path not in OLDER} == set(GAMES)
    assert {beside(path)["game"] for path in PLAYED_ON if path in OLDER} == {"pls", "last-patrol"}


@either_way(SAVED)
def test_it_opens_exports_restores_and_undoes(path, saved, upgraded, tmp_path):
    game, status = turnsheet.Game(saved), beside(path)
    assert holds(game.status(), status)
    game.export(tmp_path / "log.csv")
    assert csv_rows(tmp_path / "log.csv") == csv_rows(path.with_suffix(".csv"))
    assert holds(turnsheet.restore(path.with_suffix(".csv"), tmp_path / "restored.xlsm").status(), status)
    assert game.update().sentences == []
    game.undo()
    assert not holds(game.status(), status)


@each_older_game
def test_an_upgrade_is_a_valid_current_workbook_beside_the_old_one(path, saved, run, new_game):
    printed = run("upgrade", saved)
    assert printed.count("Note:") == 1  # the one on colours and widths: nothing of the release's is the player's
    assert saved.with_stem(f"{saved.stem}.backup before upgrade").read_bytes() == path.read_bytes()
    assert findings(saved) == []
    new = new_game(beside(path)["game"])
    assert buttons_in(saved) == buttons_in(new)
    for kind in ("xl/vbaProject", "xl/charts/chart", "xl/worksheets/sheet", "xl/tables/"):
        assert len([n for n in parts(saved) if n.startswith(kind)]) == len(
            [n for n in parts(new) if n.startswith(kind)]
        )
    assert parts(saved)["xl/vbaProject.bin"] == parts(new)["xl/vbaProject.bin"]
    before = saved.read_bytes()
    assert "already has the current sheets" in run("upgrade", saved)
    assert saved.read_bytes() == before


@either_way(PLAYED_ON)
def test_it_plays_on_closed_as_the_release_did(path, saved, upgraded, tmp_path):
    game = turnsheet.Game(saved)
    play_on(game, path)
    told = (line for line in game.report().splitlines(keepends=True) if not line.startswith("- Arty pool: "))
    assert ("".join(told) if path in OLDER else game.report()) == beside(path, ".played-on.json")["report"]
    game.export(tmp_path / "both formats.csv")
    assert turnsheet.restore(tmp_path / "both formats.csv", tmp_path / "again.xlsm").status() == game.status()


@each_recorded_game
def test_its_exported_log_plays_on_as_the_release_did(path, tmp_path):
    play_on(turnsheet.restore(path.with_suffix(".csv"), tmp_path / "restored.xlsm"), path)


@either_way(PLAYED_ON)
def test_it_plays_on_in_excel_as_the_release_did(path, saved, upgraded):
    play_on(Player(Excel(saved).window(), beside(path)["game"]), path)


@either_way(SAVED)
def test_its_own_buttons_and_formulas_work_in_excel(path, saved, upgraded):
    excel, status = Excel(saved), beside(path)
    assert (excel.formula(*FORMULAS[status["game"]]), len(excel.udf_calls)) == (1, 1)
    assert Excel(saved, mac=True).formula(*FORMULAS[status["game"]]) == 1
    said = excel.click("Skip Captures" if status.get("open_captures") else "Next Turn", [YES])
    assert len(said) == asks_first(status, upgraded or path not in OLDER)
    assert on_disk(saved, status["game"]).status() != status
    assert excel.click("Undo") == []
    assert holds(on_disk(saved, status["game"]).status(), status)


@pytest.mark.parametrize("path", PLAYED_ON[:1], ids=named)
@pytest.mark.parametrize("mac", [False, True])
def test_update_offers_the_upgrade_in_an_open_workbook(path, saved, mac):
    excel = Excel(saved, mac=mac)
    assert "earlier Turnsheet" in excel.click("Update", [NO])[0]
    new = saved.with_stem(f"{saved.stem} upgraded")
    assert not new.exists()
    assert str(new) in excel.click("Update", [YES])[1]
    assert excel.app.evaluate("ActiveWorkbook.Name") == new.name
    assert Excel(new).click("Update") == []
    play_on(turnsheet.Game(new), path)


@either_way(SAVED)
def test_it_plays_on_in_calc(calc, path, saved, upgraded):
    status = beside(path)
    sheet, clock = ("Round", "round") if status["game"] == "last-patrol" else ("Turn", "turn")
    name, *args = FORMULAS[status["game"]]
    with calc.open(saved) as host:
        assert calc.ask("evaluate", [f"={name}({';'.join(map(repr, args))})".replace("'", '"')]) == [1]
        assert ("New Game" in calc.ask("buttons")[sheet]) is (upgraded or path not in OLDER)
        said = calc.click(sheet, "Skip Captures" if status.get("open_captures") else "Next Turn")
        assert len(said) == asks_first(status, upgraded or path not in OLDER)
        assert Player(host, status["game"]).status()[clock] == status[clock] + (not status.get("open_captures"))
        assert calc.click(sheet, "Undo") == []
    assert holds(Player(ClosedFile(saved), status["game"]).status(), status)


@pytest.mark.parametrize("path", [FOLDER / "format-1" / "pls-konrad.xlsm"], ids=named)
def test_update_offers_the_upgrade_in_calc_and_keeps_what_is_not_saved(calc, path, saved):
    new = saved.with_stem(f"{saved.stem} upgraded")
    with calc.open(saved):
        calc.ask("enter", "Turn", "Z5", [["=Charts.D9*2"]])
        offer, done = calc.click("Turn", "Update")
        with calc.opened_by_a_click(new, saved):
            # It keeps its place beside the nearest table, which has moved.
            assert [cell for row in calc.ask("values", "Turn", "T1:AF12") for cell in row if cell] == [8]
            assert calc.click("Settings", "Upgrade") == ["This game already has the current sheets and buttons."]
            assert len(calc.click("Turn", "Next Turn")) == asks_first(beside(path), True)
    assert ("earlier Turnsheet" in offer, str(new) in done, "Carried over" in done) == (True, True, False)
    assert turnsheet.Game(new).status()["turn"] == beside(path)["turn"] + 1


def test_a_released_patrol_fires_as_it_is_and_its_upgrade_shows_who_has(tmp_path, run):
    game = turnsheet.Game(copy_of(FOLDER / "format-1" / "last-patrol.xlsm", tmp_path))
    assert "US 1A fires at German 1B" in game.play("fire", target="German 1B", by=["US 1A"], hexes=1).sentences[0]
    run("upgrade", game.path)
    assert game.update() == turnsheet.Outcome([], [])
    assert on_disk(game.path, "last-patrol").row("Units", "US 1A")["Activation"] == "Activated"


@each_older_game
def test_a_click_does_not_search_for_the_tables_that_are_newer_than_the_game(path, saved, monkeypatch):
    monkeypatch.delattr(ClosedFile, "plain_cells")
    assert holds(turnsheet.Game(saved).status(), beside(path))
