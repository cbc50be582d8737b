"""Rosters and charts in workbooks. Every unit and figure here is made up."""

import openpyxl
import pytest
import xlsxwriter

from tests.support.excel import Excel
from tests.support.files import on_disk, parts, repack
from tests.support.players import on_the_rules
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.exchange.incoming import with_files_read


def book_of(*names, front=0):
    """Each sheet has one unit, which is called after it."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in names:
        sheet = book.create_sheet(name)
        sheet.append(["Unit", "Formation", "Steps", "Note"])
        sheet.append([f"{name} Wren", None, 4])
    book.active = front
    return book


def played(move, **args):
    player = on_the_rules()
    return player, player.session().play([with_files_read(Command(move, args))]).notes


def wrens(player, key="player"):
    return {unit["unit"]: unit[key] for unit in player.status()["units"] if "Wren" in unit["unit"]}


@pytest.mark.parametrize(
    ("sheets", "args", "units", "skipped"),
    [
        (["Soviets", "Axis units", "Old"], {}, {"Soviets Wren": "Soviet", "Axis units Wren": "Axis"}, "Old was"),
        (["Soviet", "Axis"], {"player": "Soviet"}, {"Soviet Wren": "Soviet"}, "Axis was"),
        (["Soviet", "Axis"], {"sheet": "soviet"}, {"Soviet Wren": "Soviet"}, "Axis was"),
        (["A", "B", "C"], {}, {"B Wren": "Axis"}, "A and C were"),
        (["A", "B"], {"sheet": "A", "player": "Soviet"}, {"A Wren": "Soviet"}, "B was"),
    ],
)
def test_which_sheets_are_read_and_for_whom(tmp_path, sheets, args, units, skipped):
    book_of(*sheets, front=1).save(tmp_path / "r.xlsx")
    player, notes = played("import", roster=tmp_path / "r.xlsx", **args)
    assert (wrens(player), notes[0]) == (units, f"Of r.xlsx, {skipped} not read.")


def test_the_button_lets_the_player_choose(game, tmp_path):
    excel = Excel(game)
    excel.chosen_file = tmp_path / "r.xlsx"
    book_of("A", "B").save(excel.chosen_file)
    (question,) = excel.click("Import", ["B"])
    assert ("Which sheet has the units: A or B?" in question, excel.click("Accept")) == (True, [])
    assert wrens(on_disk(game)) == {"B Wren": "Axis"}


def awkward(path):
    book = book_of("Old", "Soviet", "Now", "Broken", front=2)
    book["Soviet"].sheet_state = "hidden"
    book["Now"].append(["Second Wren", "KG Oak", 3, "late\nsee"])
    book["Now"].append(["Third Wren", None, 2])
    book["Now"].merge_cells("B3:B4")
    book["Now"].row_dimensions[4].hidden = True
    book["Broken"]["C2"] = "#DIV/0!"
    book.save(path)
    return path


def check_awkward(path):
    player, notes = played("import", roster=path)
    assert wrens(player, "formation") == {"Now Wren": None, "Second Wren": "KG Oak", "Third Wren": "KG Oak"}
    assert player.row("OOB", "Second Wren")["Note"] == "late see"
    assert notes[:2] == [
        f"Of {path.name}, Old, Soviet (hidden) and Broken were not read.",
        "On Now, hidden rows were read too: 1, from row 4 on.",
    ]
    assert wrens(played("import", roster=path, sheet="Soviet")[0]) == {"Soviet Wren": "Soviet"}
    with pytest.raises(Refusal, match=r"^Broken!C2 .*'#"):
        played("import", roster=path, sheet="Broken")


@pytest.mark.parametrize("strict", [False, True])
def test_merged_hidden_and_broken_cells(tmp_path, strict):
    path = awkward(tmp_path / "r.xlsx")
    for kind in ("spreadsheetml/2006/main", "officeDocument/2006/relationships") * strict:
        old, new = f"schemas.openxmlformats.org/{kind}", f"purl.oclc.org/ooxml/{kind.replace('/2006', '')}"
        repack(path, {name: data.replace(old.encode(), new.encode()) for name, data in parts(path).items()})
    check_awkward(path)


@pytest.mark.parametrize(("name", "kind"), [("r.xls", "MS Excel 97"), ("r.ods", "calc8")])
def test_the_same_as_calc_saves_it(calc, tmp_path, name, kind):
    with calc.open(awkward(tmp_path / "r.xlsx")):
        calc.ask("save_a_copy", (tmp_path / name).as_uri(), kind)
    check_awkward(tmp_path / name)


def struck_out(path):
    """Lark's row is struck out. So is Owl's 4, beside a 3, and Jay's 6 in a cell that is struck out but for its 5."""
    with xlsxwriter.Workbook(path) as book:
        sheet, struck, whole = (
            book.add_worksheet(),
            book.add_format({"font_strikeout": 1}),
            book.add_format({"bold": 1}),
        )
        for row, cells in enumerate([["Unit", "Steps"], ["Wren", 4], ["Lark Wren", 4], ["Owl Wren"], ["Jay Wren"]]):
            sheet.write_row(row, 0, cells, struck if row == 2 else None)
        sheet.write_rich_string("B4", struck, "4", "3")
        sheet.write_rich_string("B5", "6", whole, " 5", struck)
    return path


def check_struck_out(path):
    player, notes = played("import", roster=path)
    assert wrens(player, "strength") == {"Wren": 4, "Owl Wren": 3, "Jay Wren": 5}
    assert notes == [
        "Rows that are struck out are left out: row 3 (Lark Wren, 4).",
        "What is struck out within a cell is left out: B4 and B5.",
    ]


def test_what_is_struck_out_is_left_out(tmp_path):
    check_struck_out(struck_out(tmp_path / "r.xlsx"))


@pytest.mark.parametrize(("name", "kind"), [("r.xls", "MS Excel 97"), ("r.ods", "calc8")])
def test_what_is_struck_out_as_calc_saves_it(calc, tmp_path, name, kind):
    with calc.open(struck_out(tmp_path / "r.xlsx")):
        calc.ask("save_a_copy", (tmp_path / name).as_uri(), kind)
    check_struck_out(tmp_path / name)


def test_one_cell_that_is_struck_out_is_asked_about(tmp_path):
    book = book_of("A")
    book["A"]["A2"].font = openpyxl.styles.Font(strike=True)
    book.save(path := tmp_path / "r.xlsx")
    with pytest.raises(Refusal, match=r"^A!A2: 'A Wren' is struck out, but the rest of its row is not.*--keep A2"):
        played("import", roster=path)
    assert wrens(played("import", roster=path, keep="A2")[0], "strength") == {"A Wren": 4}


def test_what_cannot_be_read_is_refused_in_words(tmp_path):
    book = book_of("Far", "Sum")
    book["Far"]["XFD1000000"], book["Sum"]["C2"] = "stray", "=2+2"
    book.save(path := tmp_path / "r.xlsx")
    with pytest.raises(Refusal, match=r"^Sum!C2 .*a formula with no result"):
        played("import", roster=path)
    with pytest.raises(Refusal, match="has no sheet called 'Other'"):
        played("import", roster=path, sheet="Other")
    for data in (
        path.read_bytes()[:900],
        b"\xd0\xcf\x11\xe0" + bytes(600),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        bytes(range(256)),
    ):
        path.write_bytes(data)
        with pytest.raises(Refusal, match=r"r\.xlsx is n"):
            played("import", roster=path)


def test_a_chart_is_read_in_the_same_way(tmp_path):
    book = book_of("Units", "Tide", "Bad")
    for name, rows in (("Tide", [[1, "1-3", "low"], [None, "4-6", "high"]]), ("Bad", [[1, "x", "a"], [1, "7", "b"]])):
        book[name].delete_rows(1, 2)
        for row in (["Game-Turn", "Die roll:", "Tide"], *rows):
            book[name].append(row)
    book.save(path := tmp_path / "c.xlsx")
    player, notes = played("chart", name="Tide", file=path, dice="1d6", each_turn=True)
    player.next(dice={"tide": 5})
    assert (player.status()["rolled"], notes[0]) == (
        {"Tide": {"Tide": "high"}},
        "Of c.xlsx, Units and Bad were not read.",
    )
    with pytest.raises(Refusal, match=r"^Bad!B2: Found 'x'.*\nBad!B3: 1d6 cannot roll 7"):
        played("chart", name="Tide", file=path, dice="1d6", sheet="Bad")
