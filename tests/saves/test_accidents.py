"""What befalls a played workbook. It ends as the same game, or as a rescued one whose stated loss is true."""

import random
import shutil
import zipfile

import openpyxl
import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import findings, on_disk, parts, repack, workbook
from tests.support.players import Player
from tests.support.saved import FOLDER, copy_of
from turnsheet.errors import BrokenLog, Refusal
from turnsheet.hosts.closed import ClosedFile
from turnsheet.migrate import rescue
from turnsheet.saves import backups
from turnsheet.xlsx.package import MAIN, Package, links_of


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A played game in a folder with its backups, and its status by the number of log rows."""
    game, statuses = turnsheet.new("pls", tmp_path_factory.mktemp("played") / "game.xlsm", seed=3), {}
    for move, args in [("next", {}), ("next", {}), ("lose", {"unit": "41 JgPz"}), ("next", {})]:
        game.play(move, **args)
        statuses[len(on_disk(game.path).rows("GameLog"))] = game.status()
    return game.path, statuses


@pytest.fixture
def played(history, tmp_path):
    shutil.copytree(history[0].parent, tmp_path, dirs_exist_ok=True)
    path = (tmp_path / "game.xlsm").rename(tmp_path / f"game-{abs(hash(tmp_path)):x}.xlsm")
    for copy in backups.copies(tmp_path / "game.xlsm"):
        backups.folder(path).mkdir(exist_ok=True)
        copy.rename(backups.folder(path) / copy.name)
    return path


@pytest.fixture
def status(history):
    return history[1][max(history[1])]


def drop_tables(path, *sheets):
    package = Package(path.name, path.read_bytes())
    for name, part in package.sheets().items():
        if name in sheets or not sheets:
            package.drop(part, "table")
            if not package.links(part):
                package.remove(links_of(part))
            package.edit(part)[:] = [child for child in package.edit(part) if child.tag != f"{MAIN}tableParts"]
    path.write_bytes(package.packed())


@pytest.mark.parametrize("host", ["closed", "Windows", "Mac"])
def test_tables_that_have_become_plain_cells_are_found_and_mended(played, status, host):
    tables = on_disk(played).all_rows()
    drop_tables(played)
    assert turnsheet.Game(played).status() == status
    outcome = Player(ClosedFile(played) if host == "closed" else Excel(played, mac=host == "Mac").window()).update()
    assert (outcome.sentences, ["are mended" in note for note in outcome.notes]) == ([], [True])
    assert on_disk(played).all_rows() == tables
    assert turnsheet.Game(played).play("air").notes == []
    assert host != "closed" or findings(played) == []


def test_lost_tables_are_mended_in_calc(calc, played, status):
    drop_tables(played, "Saved game", "This file")
    with calc.open(played) as window:
        assert "are mended" in Player(window).next().notes[0]
        calc.leave_window()
    assert "GameLog" in openpyxl.load_workbook(played)["Saved game"].tables
    assert turnsheet.Game(played).status()["turn"] == status["turn"] + 1


def test_a_game_with_nothing_but_its_log_plays_on_and_gets_its_sheets_back(played, status, run):
    with workbook(played) as book:
        for sheet in set(book.sheetnames) - {"Saved game"}:
            del book[sheet]
        book["Saved game"].sheet_state = "visible"
    assert turnsheet.Game(played).status() == status
    assert "is upgraded" in run("next", played)
    assert turnsheet.Game(played).update() == turnsheet.Outcome([], [])
    assert on_disk(played).rows("Today")[0]["Turn"] == 4


def test_a_reworded_sentence_in_format_1_plays_on(tmp_path):
    game = turnsheet.Game(copy_of(FOLDER / "format-1" / "pls-konrad.xlsm", tmp_path))
    before = game.status()
    on_disk(game.path).type("GameLog", 30, "Sentence", "In my own words.")
    assert game.status() == before
    game.next()
    game.export(tmp_path / "log.csv")
    assert turnsheet.restore(tmp_path / "log.csv", tmp_path / "copy.xlsm").status() == game.status()
    on_disk(game.path).type("GameLog", 30, "Turn", 9)
    with pytest.raises(BrokenLog):
        game.status()


def damage(sheet, rng):
    row, other = rng.randrange(6, sheet.max_row + 1), rng.randrange(6, sheet.max_row + 1)
    kind = rng.choice(["type", "type", "clear", "cut", "copy", "replace", "sort", "heading"])
    cells = [cell for cells in sheet.iter_rows(min_row=5) for cell in cells]
    if kind == "type":
        sheet.cell(row, rng.randint(1, 12)).value = rng.choice([1, 3, "x", None, "e0"])
    elif kind == "heading":
        sheet.cell(4, rng.randint(1, 12)).value = "Mine"
    elif kind == "sort":
        column = [cell for cell in cells if cell.column == other % 12 + 1]
        for cell, value in zip(column, sorted((cell.value for cell in column), key=str), strict=True):
            cell.value = value
    old = rng.choice(["41 JgPz Bn", "Pz", "turn", "1"])
    for cell in cells:
        if (kind, cell.row) == ("clear", row) or (kind == "cut" and cell.row >= row):
            cell.value = None
        elif (kind, cell.row) == ("copy", row):
            cell.value = sheet.cell(other, cell.column).value
        elif kind == "replace" and isinstance(cell.value, str):
            cell.value = cell.value.replace(old, "Mine")


@pytest.mark.parametrize("seed", range(16))
def test_any_damage_ends_in_the_same_game_or_in_a_rescue_whose_loss_is_true(played, history, status, run, seed):
    rng, statuses, new = random.Random(seed), history[1], played.with_name("rescued.xlsm")
    with workbook(played) as book:
        damage(book["Saved game"], rng)
    if with_backups := seed % 2:
        shutil.copy(history[0].with_suffix(".backup.xlsm"), backups.latest(played))
    else:
        shutil.rmtree(backups.folder(played))
    try:
        found = turnsheet.Game(played).status()
    except BrokenLog:
        pass
    else:
        assert found | {"reminders": None} == status | {"reminders": None}
        return
    try:
        said = "\n".join(rescue.rescue(played, new).sentences)
    except Refusal as refusal:
        assert (with_backups, "no backup has it" in str(refusal)) == (0, True)
        return
    kept = len(on_disk(new).rows("GameLog"))
    assert kept >= (sorted(statuses)[-2] if with_backups else 0)
    assert ("No click is lost" if kept == max(statuses) else f"Lost: log rows {kept + 1} to {max(statuses)}.") in said
    rescued = turnsheet.Game(new).status()
    assert rescued["units"] == statuses[kept]["units"] if kept in statuses else rescued["turn"] == 0


def test_a_rescue_takes_no_rows_from_a_game_that_went_another_way(history, tmp_path, run):
    game = turnsheet.new("pls", tmp_path / "game.xlsm", seed=3)
    game.next()
    game.next(weather="Poor")
    shutil.rmtree(backups.folder(game.path))
    last = len(on_disk(game.path).rows("GameLog"))
    on_disk(game.path).type("GameLog", last - 3, "Turn", 7)
    for path in backups.copies(game.path):
        shutil.copy(history[0], path)
    said = run("rescue", game.path, tmp_path / "new.xlsm")
    assert ("up to click 2: Turn 1" in said, "Click 3: Turn 2, 3 Jan 1945: Poor" in said) == (True, True)


def test_a_lost_game_is_rescued_from_its_newest_backup(game, run, tmp_path):
    for _ in range(2):
        run("next", game)
    game.write_bytes(b"not a workbook")
    assert "If there were, they are lost" in run("rescue", game, tmp_path / "new.xlsm")
    assert turnsheet.Game(tmp_path / "new.xlsm").status()["turn"] == 1


def test_a_button_offers_the_rescue_in_calc(calc, played, status):
    on_disk(played).type("GameLog", 20, "Turn", 7)
    shutil.copy(played, backups.latest(played))
    with calc.open(played):
        offer, done = calc.click("Turn", "Next Turn")
        with calc.opened_by_a_click(played.with_stem(f"{played.stem} repaired"), played):
            assert calc.says("go").startswith(f"Turn {status['turn']} ")
    assert (offer.startswith("'Saved game'!B24: The Turn cell"), "No click is lost" in done) == (True, True)


def test_a_button_offers_to_put_a_sorted_column_back(played, status):
    with workbook(played) as book:
        cells = book["OOB"]["B"][6:]
        for cell, name in zip(cells, sorted((cell.value for cell in cells), key=lambda name: name or "~"), strict=True):
            cell.value = name
    excel = Excel(played)
    offer, done = excel.click("Next Turn", answers=[6])  # vbYes
    assert ("Put it back?" in offer, done) == (True, "Put back the Formation column. Click again for your move.")
    assert (excel.click("Update"), on_disk(played).status()) == ([], status)


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        (
            "xl/workbook.xml",
            b"</definedNames>",
            b'<definedName name="_xlnm.Print_Titles" localSheetId="0">#N/A</definedName></definedNames>',
        ),
        ("xl/styles.xml", b"</fills>", b"<fill/></fills>"),
        ("xl/worksheets/sheet1.xml", b"<sheetData", b'<dimension ref="?"/><sheetData'),
    ],
)
def test_a_flaw_in_the_players_own_sheet_is_not_the_games(game, run, part, old, new):
    with workbook(game) as book:
        book.create_sheet("Mine", 0)["A1"] = 1
    content = parts(game)
    assert old in content[part]
    repack(game, content | {part: content[part].replace(old, new)})
    assert "Turn 1" in run("next", game)


def test_a_game_in_calcs_own_format_is_told_how_to_come_back(tmp_path, run):
    with zipfile.ZipFile(tmp_path / "game.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "Save As" in run("next", tmp_path / "game.ods", code=2)
