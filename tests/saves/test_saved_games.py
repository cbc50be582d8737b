"""Games that a release saved are read as they are, and play on after their upgrade, wherever they are open."""

import re
from functools import cache

import pytest

import turnsheet
from tests.support.excel import Excel, buttons_in
from tests.support.files import csv_rows, findings, on_disk, parts
from tests.support.players import Player
from tests.support.saved import (
    EDITION_3,
    FOLDER,
    FORMAT_1,
    PLAYED_ON,
    SAVED,
    UPGRADED,
    beside,
    copy_of,
    holds,
    named,
    play_on,
)
from tests.support.table_faults import table_faults
from turnsheet.cli import main
from turnsheet.games import GAMES

YES, NO = 6, 7  # a message box's answers
NEXT = {"pls": "Next Turn", "campaign": "Next Turn", "last-patrol": "Next Round"}
FORMULAS = {  # each gives 1
    "pls": ("PLS_AIR", "Poor", 6),
    "last-patrol": ("TLP_RANGE", 3, 1),
    "campaign": ("TABLE_ODDS", "SNAFU", "Full", 5),
}
KONRAD, PATROL = (FOLDER / "format-1" / f"{name}.xlsm" for name in ("pls-konrad", "last-patrol"))
TWO_SIDES = FOLDER / "format-2" / "two-sides.xlsm"
IN_A_WINDOW = [KONRAD, PATROL, TWO_SIDES, FOLDER / "format-2" / "campaign.xlsm"]


def each_of(paths):
    return pytest.mark.parametrize("path", paths, ids=named)


@pytest.fixture(scope="module")
def upgrade_of(tmp_path_factory):
    @cache
    def upgraded(path):
        copy = copy_of(path, tmp_path_factory.mktemp("upgraded"))
        assert main(["upgrade", str(copy)]) == 0
        return copy

    return upgraded


@pytest.fixture
def saved(path, tmp_path):
    return copy_of(path, tmp_path)


def old_file(game):
    return game.with_stem(f"{game.stem}.backup before upgrade")


def clock(status):
    return status["round" if status["game"] == "last-patrol" else "turn"]


def test_there_is_one_of_each_game():
    assert {beside(path)["game"] for path in PLAYED_ON if path not in FORMAT_1} == set(GAMES)
    assert {beside(path)["game"] for path in PLAYED_ON if path in FORMAT_1} == {"pls", "last-patrol"}
    assert {beside(path)["game"] for path in EDITION_3 if path in PLAYED_ON} == set(GAMES)


@each_of(SAVED)
def test_a_command_that_reads_leaves_it_as_it_is(path, saved, tmp_path):
    game, status = turnsheet.Game(saved), beside(path)
    assert holds(game.status(), status)
    assert game.export(tmp_path / "log.csv").notes == []
    released = csv_rows(path.with_suffix(".csv"))
    released[1][-1] += f"/{len(released) - 1}"  # an export now says how long it is
    assert csv_rows(tmp_path / "log.csv") == released
    assert [file.read_bytes() for file in tmp_path.glob("*.xlsm")] == [path.read_bytes()]
    assert holds(turnsheet.restore(path.with_suffix(".csv"), tmp_path / "restored.xlsm").status(), status)


@each_of(SAVED)
def test_a_command_that_writes_upgrades_it_first_and_says_so(path, saved, run, new_game):
    game, status = turnsheet.Game(saved), beside(path)
    said = f"{saved} is upgraded. The old file is {old_file(saved).name}, beside it."
    assert game.update() == turnsheet.Outcome([], [said])
    assert (old_file(saved).read_bytes(), holds(game.status(), status)) == (path.read_bytes(), True)
    assert findings(saved) == []
    new = new_game(status["game"])
    assert buttons_in(saved) == buttons_in(new)
    for kind in ("xl/vbaProject", "xl/charts/chart", "xl/worksheets/sheet", "xl/tables/"):
        assert sum(name.startswith(kind) for name in parts(saved)) == sum(name.startswith(kind) for name in parts(new))
    assert parts(saved)["xl/vbaProject.bin"] == parts(new)["xl/vbaProject.bin"]
    before = saved.read_bytes()
    assert ("already has the current sheets" in run("upgrade", saved), saved.read_bytes()) == (True, before)
    game.undo()
    assert not holds(game.status(), status)
    game.redo()
    assert holds(game.status(), status)


@each_of([TWO_SIDES])
def test_a_releases_guess_of_non_av_is_mended_and_a_no_that_is_typed_stays(path, saved):
    player = on_disk(saved)
    player.type("OOB", "110 Tank Bde", "AV", "No")
    assert turnsheet.Game(saved).update().sentences == ["110 Tank Bde is edited: AV no."]
    assert [on_disk(saved).row("OOB", name)["AV"] for name in ("39 Tk Bde", "110 Tank Bde")] == ["Yes", "No"]


@each_of([FOLDER / "format-2-edition-3" / "last-patrol.xlsm"])
def test_an_upgrade_brings_the_notes_that_have_a_source_by_now(path, upgrade_of):
    player = on_disk(upgrade_of(path), "last-patrol")
    assert "no source" not in player.row("FireRules", "Close range hits on")["Note"]
    assert "is fatigued" in player.row("Rulings", "Opportunity fire")["Note"]
    assert "enter what came of it" in player.row("Rulings", "Assault")["Note"]


@each_of([KONRAD])
def test_a_refused_command_still_says_that_it_has_upgraded(path, saved, run):
    assert "is upgraded. The old file is" in run("lose", saved, "no such unit", code=2)


@each_of([path for path in PLAYED_ON if path not in EDITION_3])  # those have no report
def test_it_plays_on_as_the_release_did(path, upgrade_of, tmp_path):
    game = turnsheet.Game(copy_of(upgrade_of(path), tmp_path))
    play_on(game, path)
    turns = beside(path, ".played-on.json")["report"].split("\n## ", 2)[2]
    then = [re.sub(r"\\(.)", r"\1", line[2:]) for line in turns.splitlines() if line.startswith("- ")]
    scene = on_disk(game.path, beside(path)["game"]).session().scene
    now = [event.sentence for event in scene.events if not event.minor]
    # With two players, the release's report put the player's name in front of some.
    assert [
        said for told, said in zip(then, now, strict=True) if told not in (said, f"{told.split(': ')[0]}: {said}")
    ] == []
    game.export(tmp_path / "both formats.csv")
    assert turnsheet.restore(tmp_path / "both formats.csv", tmp_path / "again.xlsm").status() == game.status()


@each_of(PLAYED_ON)
def test_its_exported_log_plays_on_as_the_release_did(path, tmp_path):
    play_on(turnsheet.restore(path.with_suffix(".csv"), tmp_path / "restored.xlsm"), path)


@each_of([path for path in PLAYED_ON if path in EDITION_3])
def test_a_game_of_edition_3_plays_on_as_the_release_did(path, upgrade_of, tmp_path):
    play_on(turnsheet.Game(copy_of(upgrade_of(path), tmp_path)), path)


@each_of([UPGRADED])
def test_an_upgrade_mends_the_table_that_the_last_one_spoiled(path, upgrade_of):
    assert table_faults(path) == ["LossGraph has a column 'Units' under the heading None"]
    assert table_faults(upgrade_of(path)) == []
    assert list(on_disk(upgrade_of(path)).table("LossGraph").header) == ["Formation", "Steps lost", "First", "Second"]


@each_of([FOLDER / "format-2-edition-3" / "pls.xlsm"])
def test_what_is_typed_in_a_pool_of_edition_3_is_kept(path, saved):
    player = on_disk(saved)
    player.type("Pools", "Air points", "Left", 9)
    turnsheet.Game(saved).update()
    assert player.status()["left"]["air"] == 9


@pytest.mark.parametrize(("path", "mac"), [*((path, False) for path in IN_A_WINDOW), (KONRAD, True)])
def test_in_excel_any_button_asks_once_and_the_game_plays_on_under_its_name(path, saved, mac):
    excel, status = Excel(saved, mac=mac), beside(path)
    assert excel.formula(*FORMULAS[status["game"]]) == 1
    caption = "Lose Regular" if path == PATROL else "Next Turn"  # today's sheets have no Lose Regular
    (question,) = excel.click(caption, [NO])
    assert ("earlier Turnsheet" in question, saved.read_bytes()) == (True, path.read_bytes())
    assert excel.click(caption, [YES]) == [question]
    open_now = [excel.app.evaluate(f"Workbooks({n + 1}).Name") for n in range(excel.app.evaluate("Workbooks.Count"))]
    assert sorted(open_now) == [saved.name, "turnsheet.xlam"]
    assert all(holds(turnsheet.Game(file).status(), status) for file in (saved, old_file(saved)))
    excel = Excel(saved, mac=mac)
    if path in PLAYED_ON:
        play_on(Player(excel.window(), status["game"]), path)
    else:
        for _ in range(1 + (path == PATROL)):  # its round first stops to ask who is next to whom
            excel.click(NEXT[status["game"]], [YES])
        assert clock(on_disk(saved, status["game"]).status()) == clock(status) + 1


@each_of(IN_A_WINDOW)
def test_in_calc_any_button_asks_once_and_the_game_plays_on_under_its_name(calc, path, saved):
    status = beside(path)
    sheet = "Round" if status["game"] == "last-patrol" else "Turn"
    name, *args = FORMULAS[status["game"]]
    with calc.open(saved):
        assert calc.ask("evaluate", [f"={name}({';'.join(map(repr, args))})".replace("'", '"')]) == [1]
        calc.ask("enter", sheet, "AC5", [["not saved yet"]])
        question, note = calc.click_and_follow(sheet, "Next Turn", saved)
        assert ("earlier Turnsheet" in question, calc.ask("open_workbooks")) == (True, [saved.name])
        assert f"no place on the new sheets: {sheet}!AC5." in note
        assert calc.ask("values", "Carried over", "B1") == [["not saved yet"]]
        calc.click(sheet, NEXT[status["game"]])
    assert holds(turnsheet.Game(old_file(saved)).status(), status)
    assert turnsheet.Game(saved).status() != status
    turnsheet.Game(saved).undo()
    assert holds(turnsheet.Game(saved).status(), status)


@each_of([FOLDER / "format-2-edition-3" / "last-patrol.xlsm"])
def test_in_calc_the_old_file_keeps_its_buttons(calc, path, saved):
    with calc.open(saved):
        calc.click_and_follow("Round", "Update", saved)
    assert buttons_in(old_file(saved)) == buttons_in(path)


@each_of([KONRAD])
def test_an_upgrade_adds_the_newer_settings_and_charts_and_undo_passes_over_them(path, upgrade_of, tmp_path):
    player = on_disk(copy_of(upgrade_of(path), tmp_path))
    player.undo()
    assert player.row("Settings", "Start from an empty map")["Value"] == "No"
    assert [row["Result"] for row in player.rows("Snafu")] == ["Fail", "Partial", "Full"]
    assert player.row("AirPoints", 6)["Good"] == 7  # as the player had edited it
    player.redo()
    assert holds(player.status(), beside(path))


@each_of([PATROL])
def test_a_released_patrol_gets_the_newer_rulings_and_shows_who_has_fired(path, saved):
    game, player = turnsheet.Game(saved), on_disk(saved, "last-patrol")
    assert "US 1A fires at German 1B" in game.play("fire", target="German 1B", by=["US 1A"], hexes=1).sentences[0]
    rulings = [row["Ruling"] for row in player.rows("Rulings")]
    assert ("Halving" in rulings, "Cards and combat" in rulings) == (True, False)
    assert '"x 1"' in player.row("Briefing", "Unreadable items")["Orders"]
    assert (player.row("Units", "US 1A")["Activation"], game.update()) == ("Activated", turnsheet.Outcome([], []))
