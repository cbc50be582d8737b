import codecs
from datetime import date

import openpyxl
import pytest

from tests.support.players import on_the_rules
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.exchange.incoming import with_files_read
from turnsheet.tables.shared import LOG

CLEAN = """Unit,Formation,Steps,AV,Heavy
Szent László,Führer KG,4,No,No
4/3,6 Pz Div,3,,
None,,,Yes,Yes
=1+1,"Own, KG",2,No,No
II/11 Pz Bn,,3,,
"""
EXPECTED = [
    ("II/11 Pz Bn", "6 Pz Div", 3, True, False),
    ("Szent László", "Führer KG", 4, False, False),
    ("4/3", "6 Pz Div", 3, False, False),
    ("None", None, None, True, True),
    ("=1+1", "Own, KG", 2, False, False),
]
SEMICOLONS = CLEAN.replace(",", ";").replace("Own; KG", "Own, KG")


def imported(path):
    player = on_the_rules()
    notes = player.session().play([with_files_read(Command("import", {"roster": path}))]).notes
    units = [unit for unit in player.status()["units"] if unit["strength"] or unit["heavy"]]
    return [tuple(unit[key] for key in ("unit", "formation", "strength", "av", "heavy")) for unit in units], notes


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        SEMICOLONS.encode("cp1252"),
        SEMICOLONS.replace("Yes", "IGAZ").replace(";No", ";HAMIS").encode("cp1250"),
        f"sep=;\n{SEMICOLONS}".replace(";4;", ";4,0;").encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"Unit, formation and steps;;;;\n{SEMICOLONS}".replace("Yes", "SANT").replace(";No", ";FALSKT").encode(),
        CLEAN.replace("Yes", "DOĞRU").replace(",No", ",YANLIŞ").encode(),
        CLEAN.replace("Heavy", "Heavy,Status").replace(",,3,,", ",,3,,,ok").encode(),
        CLEAN.replace(",4,", ",4.00E+00,").encode(),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        f"My roster,,,,\nUnit\n\n{CLEAN},,,,\n\n".replace("\n4/3", "\n,,,,\n4/3").encode(),
        CLEAN.replace("Unit,Formation,Steps", " UNIT , formation,STEPS").replace("Yes", "TRUE").encode(),
        CLEAN.replace("=1+1", "'=1+1").replace("á", "a\u0301").encode(),
    ],
)
def test_a_roster_as_spreadsheets_save_it(tmp_path, data):
    (tmp_path / "roster.csv").write_bytes(data)
    assert imported(tmp_path / "roster.csv")[0] == EXPECTED


@pytest.mark.parametrize(
    ("name", "encoding"), [("Győri Tűz", "1250"), ("Český Bn", "1250"), ("Très Brave", "1252"), ("Sørensen", "1252")]
)
def test_letters_that_two_encodings_read_differently_come_with_a_note(tmp_path, name, encoding):
    (tmp_path / "roster.csv").write_text(f"Unit,Formation,Steps,AV,Heavy\n{name},,2,,\n", f"cp{encoding}")
    units, (note,) = imported(tmp_path / "roster.csv")
    assert units[0][0] == name
    assert f"read as Windows-{encoding}" in note


@pytest.mark.parametrize("name", ["04-Mar", "03.Apr", "4/3/2026"])
def test_a_name_that_a_spreadsheet_has_made_a_date_is_pointed_out(tmp_path, name):
    (tmp_path / "roster.csv").write_text(f"Unit,Formation,Steps,AV,Heavy\n9/3,,2,,\n{name},,2,,\n9 Pio,,,,\n")
    (note,) = imported(tmp_path / "roster.csv")[1]
    assert note.startswith(f"roster.csv!A3: {name} looks like a date")


def test_an_xlsx_roster_on_a_later_sheet_with_a_title_and_a_date_in_it(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Army")
    for row in (["At start"], [], [None, "Heavy", "Unit", "Steps"], [None, True, "4/3", 3.0]):
        sheet.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert imported(tmp_path / "roster.xlsx")[0] == [("4/3", None, 3, True, True)]
    sheet["C4"] = date(2026, 4, 3)
    book.save(tmp_path / "roster.xlsx")
    with pytest.raises(Refusal, match=r"^Army!C4 .* turns entries such as 4/3 into dates"):
        imported(tmp_path / "roster.xlsx")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "no header row"),
        ("Kind;Size\nA;1\n", "no header row with a column called Unit, .* has 'Kind' and 'Size'.*Charts sheet"),
        ("Unit,Steps,Unit\nA,1,B\n", "!C1: .*two columns called Unit"),
        ("Unit,Side\nA,Finnish\n", "!B2: .*must be Axis or Soviet"),
        ("Unit,Formation\nA,3\n", "!B2: '3' fits more than one formation"),
        ("Unit,Steps\nA,x\nB,1\n,7\nC,x\n", "!B2 .*'x'.* same holds for roster.csv!B5.\nroster.csv!A4 .*empty"),
        ("Unit,Steps\n", "lists no units"),
        ("Unit,Steps\nA,1\nB,2.5\n", "!B3 .*whole number"),
        ("Unit,Steps\nA,1\n,2\n", "!A3 .*empty"),
        ("Unit,Steps\nA,1,3\n", "!C2: .*more cells than the header"),
        ('Unit,Formation\nA,F\nB,"F\nC,F\n', "!B3: .*never closed"),
        (",".join(LOG.headings) + "\n1,0,,new game,A", "is an exported log"),
        ("Unit,Steps\nA,1\n-----,2\n", "!A3: .*no letter or digit"),
        pytest.param("Unit\n" + "".join(f"U{n}\n" for n in range(5001)), "limit of 5,000 rows", id="too long"),
        pytest.param("Unit\n" + "".join(f"U{n}\n" for n in range(4900)), "limit of 5,000 units", id="too many"),
        pytest.param("Unit" + "," * 200_000, "no header row", id="too wide"),
    ],
)
def test_a_bad_roster_is_refused_by_its_cell(tmp_path, words, message):
    (tmp_path / "roster.csv").write_text(words)
    with pytest.raises(Refusal, match=message):
        imported(tmp_path / "roster.csv")


def test_a_log_is_no_roster_whatever_its_file_is_called(tmp_path):
    (tmp_path / "Axis log.csv").write_text(",".join(LOG.headings) + "\n1,0,,new game,A")
    with pytest.raises(Refusal, match="is an exported log"):
        imported(tmp_path / "Axis log.csv")


def test_a_roster_past_its_limit_is_refused_before_the_game_is_read(tmp_path, run):
    (tmp_path / "roster.csv").write_text("Unit\n" + "A\n" * 5001)
    assert "limit of 5,000 rows" in run("import", tmp_path / "no such game.xlsm", tmp_path / "roster.csv", code=2)
