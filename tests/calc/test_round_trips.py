"""A game passes between Calc, the command line and the stand-in Excel, and loses nothing."""

import openpyxl
from openxml_audit import OpenXmlValidator
from pyopenvba import ExcelFile

import turnsheet
from tests.support.excel import Excel, buttons_in
from turnsheet.xlsx.package import Package


def fittings(path):
    """All that a workbook holds besides its cells."""
    book, package = openpyxl.load_workbook(path), Package(path.name, path.read_bytes())
    with ExcelFile(path) as file:
        modules = {
            name: [line for line in code.splitlines() if line and not line.startswith("Attribute ")]
            for name, code in file.vba_modules().items()
        }
    return {
        "buttons": buttons_in(path),
        "modules": modules,
        "code names": [book.code_name, *(sheet.sheet_properties.codeName for sheet in book)],
        "tables": {
            name: (sheet.title, sheet.tables[name].column_names, sheet.tables[name].autoFilter is None)
            for sheet in book
            for name in sheet.tables
        },
        "lists": {
            (sheet.title, rule.formula1, cells.min_col, cells.min_row)
            for sheet in book
            for rule in sheet.data_validations.dataValidation
            for cells in rule.sqref.ranges
            if cells.min_row == min(other.min_row for other in rule.sqref.ranges)
        },
        "charts": sorted(
            reference.text
            for part in package.names
            if part.startswith("xl/charts/chart")
            for reference in package.xml(part).iterfind(".//{*}val//{*}f")
        ),
    }


def test_several_rounds_between_calc_and_the_command_line(calc, game, run):
    before = fittings(game)
    for number in range(3):
        with calc.open(game):
            assert calc.click("Turn", "Next Turn") == []
            if number != 1:
                assert calc.leave_window() == []
            else:  # the player's own save
                calc.ask("enter", "Help", "C1", [["my note"]])
                assert calc.save_by_keyboard() == []
        for kind, kept in fittings(game).items():
            assert kept == before[kind], kind
        run("next", game)
    assert turnsheet.Game(game).status()["turn"] == 6
    # Calc 7.4 writes no theme.
    assert [
        error.description for error in OpenXmlValidator().validate(game).errors if "theme" not in error.description
    ] == []
    assert Excel(game).click("Next Turn") == []
    assert turnsheet.Game(game).status()["turn"] == 7


def test_a_command_brings_back_buttons_that_calc_lost(calc, game, run, tmp_path):
    idle = tmp_path / "idle"  # it says that each order is done, and so mends nothing
    idle.write_text("#!/bin/sh\nwhile read order; do echo; done\n")
    idle.chmod(0o755)
    with calc.open(game):
        buttons = calc.ask("buttons")
        with calc.bridge_to(idle):
            calc.ask("save")
    run("update", game)
    with calc.open(game):
        assert calc.ask("buttons") == buttons
