"""A game of any edition, full of the player's things, is upgraded into a build with another layout and palette."""

import shutil

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.table import TableColumn

import turnsheet
from tests.support.files import workbook
from tests.support.planting import meanings, places_in, reference_to, shuffle_the_build, tables_of
from tests.support.saved import FOLDER
from turnsheet.xlsx.theme import PALETTE

UNIT = "41 JgPz Bn"
WHITE_COLUMN = "Type"  # in every edition, so that yellow there is the player's
WORDS_OF_OURS = ("Attack", "Barrage", "Prisoners", "No", "Order of battle")
PLANTED = "Planted"  # a font, by which the test knows its cells again. An upgrade does not go by a font's name
MAGENTA, RELEASED_YELLOW, GREEN = "FFFF00FF", "FFFFF9DB", "FF00AA00"
EDITIONS = {
    "1.0": FOLDER / "format-1" / "pls-konrad.xlsm",
    "1.1": FOLDER / "format-2" / "pls.xlsm",
    "1.2": FOLDER / "format-2-edition-3" / "pls-upgraded.xlsm",  # which had been a game of 1.1
    "today": None,
}


class Upgrade:
    """One game before and after, with what was planted in it."""

    def __init__(self, path):
        with workbook(path) as book:
            self.words = self._plant_words(book)
            self._plant_on_the_oob(book)
            self._plant_elsewhere(book)
            self.asked = self._plant_formulas(book)
            self.meant = meanings(book)
        with pytest.MonkeyPatch.context() as monkeypatch:
            shuffle_the_build(monkeypatch)
            self.notes = " ".join(turnsheet.Game(path).update().notes)
            self.palette = {f"FF{colour[1:]}" for colour in PALETTE.values()}
        self.book = openpyxl.load_workbook(path)
        self.means = meanings(self.book)
        self.cells = [cell for sheet in self.book for cell in sheet._cells.values()]

    def _plant_words(self, book):
        """Put words of Turnsheet's on every sheet: beside its tables, and far from them."""
        words = {}
        for sheet in book:
            for place, word in enumerate(WORDS_OF_OURS):
                cell = sheet.cell((7, 9, 700, 702, 704)[place], 200, word)
                cell.font = Font(name=PLANTED)
                words[reference_to(sheet, cell)] = word
        answers = book.create_sheet("Answers")
        for _ in range(20):
            answers.append(["No"])
        return words

    def _plant_on_the_oob(self, book):
        oob = book["OOB"]
        table = oob.tables["OOB"]
        header, *body = oob[table.ref]
        row = next(row for row in body if row[0].value == UNIT)
        row[0].fill, row[0].comment = PatternFill("solid", fgColor=MAGENTA), Comment("check this", "Me")
        white = next(cell for heading, cell in zip(header, row, strict=True) if heading.value == WHITE_COLUMN)
        white.fill, white.font = PatternFill("solid", fgColor=RELEASED_YELLOW), Font(color=GREEN, strike=True)
        own = header[-1].column + 1
        oob.cell(header[0].row, own, "Hex")
        oob.cell(row[0].row, own, "B 12.04")
        oob.cell(row[0].row, own + 2, "beside my unit")
        table.ref = table.autoFilter.ref = f"{header[0].coordinate}:{oob.cell(body[-1][0].row, own).coordinate}"
        table.tableColumns.append(TableColumn(id=99, name="Hex"))

    def _plant_elsewhere(self, book):
        air = next(rows for _, name, rows in tables_of(book) if name == "AirPoints")
        air[3][1].comment = Comment("see the errata", "Me")
        corner = book["Turn"]["A1"]
        corner.fill, corner.comment = PatternFill("solid", fgColor=MAGENTA), Comment("on the screen", "Me")

    def _plant_formulas(self, book):
        """Read the first rows and the last of every table, cell by cell and as ranges, and every planted word."""
        asked = list(self.words)
        for sheet, _, rows in tables_of(book):
            asked += [reference_to(sheet, cell) for row in (*rows[:10], rows[-1]) for cell in row[:14]]
            top = rows[1:10]
            asked += [reference_to(sheet, top[0][0], top[-1][-1]), reference_to(sheet, top[0][-1], top[-1][-1])]
        mine = book.create_sheet("Mine")
        for reference in asked:
            mine.append([f"={reference}"])
        return asked

    def carried_over(self):
        return [row[0] for row in self.book["Carried over"].values if row[0]]

    def meaning_of(self, cell):
        return self.means.get((cell.parent.title, cell.row, cell.column))


@pytest.fixture(scope="module", params=[pytest.param(each, marks=pytest.mark.xdist_group(each)) for each in EDITIONS])
def upgrade(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("planted") / "game.xlsm"
    if released := EDITIONS[request.param]:
        shutil.copy(released, path)
    else:
        turnsheet.restore(EDITIONS["1.0"].with_suffix(".csv"), path)
    return Upgrade(path)


def test_it_has_the_new_builds_look_but_for_what_the_player_has_coloured(upgrade):
    strange = []
    for cell in upgrade.cells:
        colours = {cell.fill.fgColor.rgb if cell.fill.patternType else None, cell.font.color and cell.font.color.rgb}
        colours = {colour for colour in colours if isinstance(colour, str)} - upgrade.palette
        if colours and cell.parent.title not in ("Notes", "Carried over"):
            strange.append((upgrade.meaning_of(cell), colours))
    assert strange == [(("OOB", "Unit", [UNIT]), {MAGENTA}), (("OOB", WHITE_COLUMN, [UNIT]), {RELEASED_YELLOW, GREEN})]
    assert upgrade.book["OOB"].tables["OOB"].ref.startswith("B9:")
    assert [upgrade.meaning_of(cell) for cell in upgrade.cells if cell.font.strike] == [("OOB", WHITE_COLUMN, [UNIT])]


def test_every_planted_sheet_and_word_is_there(upgrade):
    assert list(upgrade.book["Answers"].values) == [("No",)] * 20
    assert sorted(cell.value for cell in upgrade.cells if cell.font.name == PLANTED) == sorted(upgrade.words.values())


def test_a_column_and_a_note_beside_it_stay_with_their_unit(upgrade):
    (own,) = (cell for cell in upgrade.cells if cell.value == "B 12.04")
    assert upgrade.meaning_of(own) == ("OOB", "Hex", [UNIT])
    assert own.offset(column=2).value == "beside my unit"


def test_comments_are_on_their_cells_and_what_has_no_cell_is_named(upgrade):
    commented = {cell.comment.text: cell for cell in upgrade.cells if cell.comment}
    assert upgrade.meaning_of(commented.pop("check this")) == ("OOB", "Unit", [UNIT])
    assert upgrade.meaning_of(commented.pop("see the errata")) == ("AirPoints", "Poor", [3])
    corner = commented.pop("on the screen")
    assert (corner.offset(column=-1).value, corner.fill.fgColor.rgb, commented) == ("Was in Turn!A1", MAGENTA, {})
    assert "They are on the sheet 'Carried over'" in upgrade.notes


def test_every_formula_reads_what_it_did_or_is_named_as_lost(upgrade):
    named, lost, wrong = set(upgrade.carried_over()), [], []
    inputs = {
        place: name.removeprefix("Turnsheet_")
        for name, cells in upgrade.book.defined_names.items()
        if name.startswith("Turnsheet_")
        for place in places_in(cells.attr_text)
    }
    for was, (cell,) in zip(upgrade.asked, upgrade.book["Mine"].iter_rows(), strict=True):
        meant = [upgrade.meant.get(place) for place in places_in(was)]
        if cell.value == "=#REF!":
            assert f"Mine!{cell.coordinate}" in named
            lost.append((was, meant))
            continue
        sheet, row, column = (places := places_in(cell.value[1:]))[0]
        if was in upgrade.words:
            target = upgrade.book[sheet].cell(row, column)
            is_right = (target.value, target.font.name) == (upgrade.words[was], PLANTED)
        elif sheet == "Carried over":  # the heading that Excel gives to the stray column of 1.2 counts as the player's
            is_right = meant == [("LossGraph", None, "header")]
        elif places[0] in inputs and places[0] not in upgrade.means:  # a form has become a screen's input cells
            is_right = [each[:2] for each in meant] == [(inputs[places[0]], "Entry")]
        else:
            is_right = all(map(_are_the_same, meant, map(upgrade.means.get, places))) and len(meant) == len(places)
        if not is_right:
            wrong.append((was, cell.value))
    assert wrong == []
    assert (f"Check {len(lost)} formula" in upgrade.notes) == bool(lost)
    # What lasts is not given up: the player's own cells, and the cells of a list and of a chart.
    assert [
        was for was, meant in lost if not meant[0] or (len(meant) == 1 and meant[0][0] in ("OOB", "AirPoints"))
    ] == []


def _are_the_same(was, now):
    """An empty row has no name, and a range may have one where a new row stands."""
    return was == now or (was[2] != "header" and not any(was[2]) and (now is None or was[:2] == now[:2]))
