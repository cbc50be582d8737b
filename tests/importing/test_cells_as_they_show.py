"""A workbook's cell means what it shows. Every figure here is made up.

The files in workbooks/ are that of `write_looks`, converted with `soffice --headless --convert-to xls` and `ods`.
"""

from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from turnsheet.engine.commands import Command
from turnsheet.exchange.incoming import with_files_read
from turnsheet.games.bcs.importing.turn_list import read_turns


def write_looks(path):
    with xlsxwriter.Workbook(path) as book:

        def write(sheet, *rows):
            """A cell with a number format is a pair."""
            for top, row in enumerate(rows):
                for left, cell in enumerate(row):
                    value, form = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(top, left, value, book.add_format({"num_format": form}))

        minute = 1 / (24 * 60)
        write(
            book.add_worksheet("Results"),
            ["Die", (62 * minute, "h:mm"), (181 * minute, "hh:mm")],
            [(date(2026, 1, 2), "m\\-d"), (407, "0000"), (0.33, "0%")],
            [3, (18.1, "0.00"), (date(2026, 2, 4), "m\\/d")],
            ["4-6", (2.5, "0.000"), (1.5, "# ?/?")],
        )
        write(roster := book.add_worksheet("Roster"), ["Unit", "Steps"], ["Heron Bn"], [None, 2])
        raised = book.add_format({"font_script": 1})
        roster.write_rich_string("B2", "4", raised, "1")
        roster.write_rich_string("A3", "2", raised, "nd", " Battery")
        write(merged := book.add_worksheet("Merged"), [], [None, "Foot", "Guns", "Foot", "Guns"], ["1-6", 1, 2, 3, 4])
        for cells, words in (("A1:A2", "Die"), ("B1:C1", "North"), ("D1:E1", "South")):
            merged.merge_range(cells, words)
        # Calc counts days back from 30 Dec 1899. These are 21 and 22 May 1899.
        write(book.add_worksheet("Turns"), ["Turn", "Date"], [1, (-223, "d mmm yyyy")], [2, (-222, "d mmm yyyy")])
    return path


@pytest.fixture(params=["xlsx", "xls", "ods"])
def book(request, tmp_path):
    if request.param == "xlsx":
        return write_looks(tmp_path / "looks.xlsx")
    return Path(__file__).parent / "workbooks" / f"looks.{request.param}"


def test_formats_and_what_a_spreadsheet_has_made_of_odds_and_rolls(player, book):
    player.chart(book, sheet="Results")
    assert player.results() == {
        "1:2": ["0407", "0407", "18.10", *["2.500"] * 3],
        "3:1": ["33%", "33%", "2/4", *["1 1/2"] * 3],
    }


def test_a_raised_digit_is_a_footnote_mark(player, book):
    player.bring("import", book, sheet="Roster")
    assert player.units("strength") == {"Heron Bn": (4,), "2nd Battery": (2,)}


def test_merged_headings(player, book):
    player.chart(book, sheet="Merged")
    assert list(player.results()) == ["North Foot", "North Guns", "South Foot", "South Guns"]


def test_dates_before_1900(book):
    file = with_files_read(Command("new", {"turns": book})).args["turns"]
    assert read_turns(file, 0, []).days == (date(1899, 5, 21), date(1899, 5, 22))
