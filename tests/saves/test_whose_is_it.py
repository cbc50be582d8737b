"""An upgrade knows what is Turnsheet's from the manifest, and leaves all else to the player."""

import openpyxl
import pytest
from openpyxl.styles import PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

import turnsheet
from tests.support.files import findings, on_disk, parts, workbook
from tests.support.planting import meanings, places_in, reference_to, shuffle_the_build, tables_of
from tests.support.saved import FOLDER, copy_of
from turnsheet.games import GAMES
from turnsheet.migrate.sheets.rows import same_rows
from turnsheet.xlsx.package import Package

PATROL = FOLDER / "format-2-edition-3" / "last-patrol.xlsm"


@pytest.fixture
def patrol(new_game):
    return new_game("last-patrol")


def upgraded(path):
    """Upgrade a game of today's build as if another had made it. Return the workbook and the other notes."""
    on_disk(path, "last-patrol").type("SavedGame", [0], "Build", "another")
    _, *notes = turnsheet.Game(path).update().notes
    return openpyxl.load_workbook(path), notes


def carried_over(book):
    return [tuple(filter(None, row)) for row in book["Carried over"].values if any(row)]


def rows_of(book, table):
    return next(rows for _, name, rows in tables_of(book) if name == table)


def test_a_sheet_of_noes_and_cells_in_turnsheets_words_are_the_players(tmp_path, run):
    path = copy_of(FOLDER / "format-2-edition-3" / "campaign.xlsm", tmp_path)
    with workbook(path) as book:
        answers = book.create_sheet("Answers")
        for _ in range(12):
            answers.append(["No", "No"])
        answers["C1"] = "Has it been flipped?"
        for row, word in enumerate(("Attack", "Barrage", "Prisoners", "Order of battle"), 7):
            book["OOB"].cell(row, 30, word)
        book["Activation"]["AZ2"] = "Move calculator"  # which that sheet has too
    run("upgrade", path)
    book = openpyxl.load_workbook(path)
    assert [row[:2] for row in book["Answers"].values] == [("No", "No")] * 12
    assert [row[-1] for row in book["OOB"].values if row[-1]] == ["Attack", "Barrage", "Prisoners", "Order of battle"]
    assert carried_over(book) == [("Was in Activation!AZ2", "Move calculator")]


def test_a_formula_follows_its_pool_and_never_reads_another(tmp_path, run):
    path = copy_of(FOLDER / "format-2" / "pls.xlsm", tmp_path)
    with workbook(path) as book:
        pools = [row[0].value for row in book["Turn"]["D10:D17"]]
        mine = book.create_sheet("Mine")
        for row in range(10, 18):
            mine.append([f"=Turn!G{row}"])
        for formula in ("=INDEX(Turn!G10:G17,8)", "=SUM(Turn!G:G)", "=SUM(Turn!G10:G12)", "=Turn!B9"):
            mine.append([formula])
        die = book["Turn"]["A9"].value
    assert (pools[5], pools[-1], die) == ("Surge", "Arty Points added", "Air die")
    printed = run("upgrade", path)
    book = openpyxl.load_workbook(path)
    means = meanings(book)
    *cells, arty, whole, column, three, entry = (cell.value for cell in book["Mine"]["A"])
    assert [means[places_in(cell[1:])[0]] for cell in cells] == [("Pools", "Left", [pool]) for pool in pools[:-1]]
    assert [means[place][2] for place in places_in(three[5:-1])] == [["Air points"], ["AV"], ["Non-AV"]]
    sheet, above_the_inputs, column_of_inputs = places_in(book.defined_names["Turnsheet_NextTurn"].attr_text)[0]
    assert places_in(entry[1:]) == [(sheet, above_the_inputs + 1, column_of_inputs)]
    assert (arty, whole, column) == ("=#REF!", "=INDEX(#REF!,8)", "=SUM(#REF!)")
    assert "Mine!A8 has #REF! for Turn!G17" in printed
    assert [row[:2] for row in carried_over(book)[1:]] == [
        ("Mine!A8", "=Turn!G17"),
        ("Mine!A9", "=INDEX(Turn!G10:G17,8)"),
        ("Mine!A10", "=SUM(Turn!G:G)"),
    ]


def test_no_colour_of_the_old_build_stays_and_whole_columns_follow(game, monkeypatch):
    with workbook(game) as book:
        old_colours = {cell.fill.fgColor.rgb for row in book["Charts"] for cell in row if cell.fill.patternType}
        book["Notes"]["A20"], book["Notes"]["A21"] = "=SUM(OOB!F:F)", "=COUNT(Charts!B:B)"
        book["Notes"]["A22"] = "=INDEX(Turnsheet_NextTurn,3)"
        heading = book["OOB"]["F6"].value
    shuffle_the_build(monkeypatch)
    turnsheet.Game(game).update()
    book = openpyxl.load_workbook(game)
    colours = {cell.fill.fgColor.rgb for sheet in book if sheet.title != "Notes" for cell in sheet._cells.values()}
    assert (len(old_colours) > 2, colours & old_colours) == (True, set())
    assert (book["Notes"]["A20"].value, book["OOB"]["G9"].value) == ("=SUM('OOB'!G:G)", heading)
    assert book["Notes"]["A21"].value == "=COUNT(#REF!)"  # the charts in that column have changed places
    assert book["Notes"]["A22"].value == "=INDEX(#REF!,3)"


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        (["Air 2", "Surge 0", "Response 1"], ["Response 1", "Arty 0", "Air 3"], {0: 2, 2: 0}),
        (["Axis Air", "Axis AV", "Soviet Air"], ["Axis AV", "Axis Air", "Soviet AV"], {0: 1, 1: 0, 2: 2}),
        (["Axis Air", "Axis AV"], ["Axis Arty", "Axis Surge"], {}),
        (["Twin 1", "Twin 1", " ", "Last 2"], ["First 0", "Twin 1", "Twin 1", " ", "Last 2"], {0: 1, 1: 2, 2: 3, 3: 4}),
        (["First 1", " "], ["First 1", "New 2"], {0: 0}),
    ],
)
def test_a_row_goes_by_its_first_cell_and_among_namesakes_by_the_next(old, new, wanted):
    assert same_rows(*([row.split(" ") for row in rows] for rows in (old, new)), keeps_its_order=False) == wanted


def test_where_nothing_has_moved_all_stays_where_it_is(patrol):
    with workbook(patrol) as book:
        book["Charts"]["T200"], book["Help"]["C1"], book["Round"]["CZ60"] = "far down", "my note", "on a screen"
        shown = next(cell for row in book["Round"] for cell in row if cell.data_type == "f")
        formulas = [f"=Round!{shown.coordinate}", "=SUM(Charts!T190:T300)", "=Charts!A1", "=SUM( Units[Figures] )"]
        for formula in formulas:
            book["Notes"].append([formula])
        tabs = book.sheetnames
    book, notes = upgraded(patrol)
    assert (notes, book.sheetnames, [cell.value for cell in book["Notes"]["A"]][-4:]) == ([], tabs, formulas)
    cells = (book["Charts"]["T200"], book["Help"]["C1"], book["Round"]["CZ60"])
    assert [cell.value for cell in cells] == ["far down", "my note", "on a screen"]


def test_what_is_typed_over_a_title_is_kept_and_the_title_comes_back(patrol):
    with workbook(patrol) as book:
        book["Charts"]["A1"] = "House rules"
    book, _ = upgraded(patrol)
    assert (book["Charts"]["A1"].value, carried_over(book)) == ("Charts", [("Was in Charts!A1", "House rules")])


def test_a_colour_deep_in_the_log_stays_on_its_row(tmp_path, run):
    path = copy_of(PATROL, tmp_path)
    with workbook(path) as book:
        cell = rows_of(book, "Events")[40][-1]
        cell.fill, sentence = PatternFill("solid", fgColor="FFFF00FF"), cell.value
    run("upgrade", path)
    log = openpyxl.load_workbook(path)["Log"]
    assert [cell.value for row in log for cell in row if cell.fill.fgColor.rgb == "FFFF00FF"] == [sentence]


def test_a_block_on_a_screen_keeps_its_shape_and_its_formulas(tmp_path, run):
    path = copy_of(PATROL, tmp_path)
    with workbook(path) as book:
        screen = book["Round"]
        screen["AA30"], screen["AA31"], screen["AA32"] = 2, 3, "=SUM(AA30:AA31)+$AA$30"
        screen["AB30"] = ArrayFormula("AB30:AB31", "=AA30:AA31*2")
        screen["AB31"] = 6
        mine = book.create_sheet("Mine")
        for formula in ("=Round!AA32", "=SUM(Round!AA30:AA99)", '=INDIRECT("Round!AA30")', "=Round!A2", "=Prompt"):
            mine.append([formula])
        book.defined_names["Prompt"] = DefinedName("Prompt", attr_text="Round!$A$2")
    run("upgrade", path)
    book = openpyxl.load_workbook(path)
    kept = book["Carried over"]
    assert [cell.value for (cell,) in kept["B1:B3"]] == [2, 3, "=SUM(B1:B2)+$B$1"]
    assert (kept["A1"].value, kept["C1"].value.ref, kept["C1"].value.text) == (
        "Was in Round!AA30:AB30",
        "C1:C2",
        "=B1:B2*2",
    )
    wanted = ["='Carried over'!B3", "=SUM(#REF!)", '=INDIRECT("Round!AA30")', "=#REF!", "=Prompt"]
    assert ([cell.value for cell in book["Mine"]["A"]], book.defined_names["Prompt"].attr_text) == (wanted, "#REF!")
    assert [row[0] for row in carried_over(book)[4:]] == ["Mine!A2", "Mine!A3", "Mine!A4", "The name Prompt"]


def test_a_column_of_a_table_that_is_hidden_now_is_kept_with_the_names_of_its_rows(tmp_path, run):
    path = copy_of(FOLDER / "format-2-edition-3" / "campaign.xlsm", tmp_path)
    with workbook(path) as book:
        track = book["Turn track"]
        track["P4"], track["P7"] = "Diary", "Rain all day"
        table = track.tables["TurnTrack"]
        table.ref = table.ref.replace("O", "P")
        table.tableColumns.append(openpyxl.worksheet.table.TableColumn(id=99, name="Diary"))
        turn = track["A7"].value
    run("upgrade", path)
    assert carried_over(openpyxl.load_workbook(path)) == [
        ("Was in 'Turn track'!P4", "Diary"),
        (f"Was in 'Turn track'!P7 (Turn: {turn})", "Rain all day"),
    ]


def test_a_lookup_across_columns_that_have_parted_is_lost_and_one_by_headings_is_not(tmp_path, run):
    path = copy_of(FOLDER / "format-2" / "campaign.xlsm", tmp_path)
    with workbook(path) as book:
        header, first, *_, last = rows_of(book, "Formations")  # it has since lost some of its columns
        asked = [reference_to(book["Formations"], first[0], last[-1]), "Formations", "Formations[Fatigue]"]
        mine = book.create_sheet("Mine")
        for reference in asked:
            mine.append([f'=VLOOKUP("x",{reference},1,0)'])
    assert "Tier" in [cell.value for cell in header]
    run("upgrade", path)
    read = [cell.value.split(",")[1] for cell in openpyxl.load_workbook(path)["Mine"]["A"]]
    assert read == ["#REF!", "#REF!", "Formations[Fatigue]"]


def test_a_table_of_the_players_with_a_name_that_is_needed_stops_the_upgrade(tmp_path, run):
    path = copy_of(PATROL, tmp_path)
    with workbook(path) as book:
        mine = book.create_sheet("Mine")
        mine["A1"], mine["A2"] = "Unit", "US 1A"
        mine.add_table(Table(displayName="Shown", ref="A1:A2"))
    before = path.read_bytes()
    assert "need the name Shown, which a table or a range of yours has" in run("upgrade", path, code=2)
    assert path.read_bytes() == before


def test_a_game_whose_manifest_is_deleted_gets_it_back_and_loses_nothing(patrol, run):
    with workbook(patrol) as book:
        del book.defined_names["TurnsheetManifest_text_1"]
        book["Charts"]["T200"], tabs = "far down", book.sheetnames
    assert "Note:" not in run("upgrade", patrol)
    book = openpyxl.load_workbook(patrol)
    assert (book.sheetnames, book["Charts"]["T200"].value) == (tabs, "far down")
    assert "already has the current sheets" in run("upgrade", patrol)


EXAMPLES = {
    "pls": {
        '=PLS_AIR("Good")': 4,
        '=PLS_LEFT("Air")': 0,
        "=PLS_LOSSES()": 0,
        '=PLS_TERRAIN("Primary Road", "Truck")': 0.25,
    },
    "campaign": {"=BCS_TURN()": 0, '=BCS_LEFT("Air")': 0, "=BCS_LOSSES()": 0},
    "last-patrol": {"=TLP_RANGE(5)": 2, "=TLP_BUFFALO_MOVE(1)": 2, "=TLP_WINNER()": "Undecided"},
}


@pytest.mark.parametrize("name", GAMES)
def test_a_new_game_has_notes_with_examples_and_their_results(new_game, name):
    path = new_game(name)
    formulas, results = (openpyxl.load_workbook(path, data_only=each)["Notes"]["B"][4:] for each in (False, True))
    assert {formula.value: result.value for formula, result in zip(formulas, results, strict=True)} == EXAMPLES[name]


def notes_sheet(path):
    return parts(path)[Package(path.name, path.read_bytes()).sheets()["Notes"]]


def test_an_upgrade_leaves_notes_as_it_is(patrol):
    upgraded(patrol)  # which spells the sheet's XML in its own way
    before = notes_sheet(patrol)
    book, notes = upgraded(patrol)
    assert (notes_sheet(patrol), notes, book.sheetnames.count("Notes"), findings(patrol)) == (before, [], 1, [])


def test_a_released_game_gets_notes_once_and_keeps_its_own_of_that_name(tmp_path, run):
    path = copy_of(PATROL, tmp_path)
    with workbook(path) as book:
        book.create_sheet("Notes")["A1"] = "mine"
    run("upgrade", path)
    with workbook(path) as book:
        assert (book["Notes"]["A1"].value, book["Notes (2)"]["B5"].value) == ("mine", "=TLP_RANGE(5)")
        del book["Notes"], book["Notes (2)"]
    for _ in range(2):
        book, notes = upgraded(path)
        assert (book.sheetnames[-1], notes) == ("Help", [])


def test_the_manifest_outlasts_calcs_saves_renamed_sheets_and_inserted_rows(calc, patrol):
    tabs = openpyxl.load_workbook(patrol).sheetnames
    with calc.open(patrol):
        calc.ask("change_lines", "Charts", "Rows", 1, -1)  # the hint
        calc.ask("rename_sheet", "Round", 'Bob\'s, "round"')
        calc.ask("save")
    with calc.open(patrol):
        calc.ask("rename_sheet", "Charts", "Tabellen")
        calc.ask("change_lines", "Tabellen", "Rows", 0, 2)
        calc.ask("change_lines", "Tabellen", "Columns", 0, 1)
        calc.ask("change_lines", "Help", "Rows", 5, 3)
        calc.ask("enter", "Tabellen", "A1", [["Charts"]])  # where the title was
        calc.ask("delete_sheet", "Briefing")
        calc.ask("save")
    book, notes = upgraded(patrol)
    assert (len(notes), carried_over(book)) == (1, [("Was in Tabellen!A1", "Charts")])
    assert book.sheetnames == [*tabs[:-1], "Carried over", "Notes"]


def test_the_examples_work_in_calc_at_set_up(calc, game):
    with calc.open(game):
        calc.ask("enter", "Notes", "A12", [["anything"]])  # which has them calculated
        (air,), *others = calc.ask("values", "Notes", "B5:B8")
    assert air in [row["Good"] for row in on_disk(game).rows("AirPoints")]
    assert others == [[0], [0], [0.25]]
