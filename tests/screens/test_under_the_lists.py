"""Excel grows a table over what is typed straight under it. No click erases that."""

import openpyxl
import pytest
from msgspec.structs import replace

from tests.support.files import on_disk, workbook
from tests.support.players import Player, in_memory
from turnsheet.errors import Refusal
from turnsheet.tables.host import Area

NOTE = "Ask Sam on Friday"


class WithFormulas:
    """A game in memory in which some cells of one row are formulas. A write to one would leave only its result."""

    def __init__(self, host, table, row, columns):
        self._host, self._table, self._cells = host, table, [(row, column) for column in columns]

    def read(self, tables):
        return replace(self._host.read(tables), with_formulas=[self._table] if self._cells else [])

    def write(self, changes, save, logged=None):
        areas = [block.area("") for change in changes if change.table == self._table for block in change.blocks]
        assert [cell for cell in self._cells for area in areas if area.holds(cell)] == []
        return self._host.write(changes, save, logged)


def typed_under(game, table, cells):
    """Gives the player, and a check that the cells are still there. A number stands for a formula with that result."""
    player = in_memory(game)
    player.next()
    rows = player.host.cells[table]
    typed = [cells.get(heading) for heading in rows[0]]
    assert cells.keys() <= set(rows[0])
    rows.append(list(typed))
    place, formulas = len(rows), [column for column, cell in enumerate(typed, 1) if isinstance(cell, int)]
    return Player(WithFormulas(player.host, table, place, formulas), game), lambda: rows[place - 1] == typed


def clicks(player):
    """Moves that add rows to the lists and take them away again."""
    yield player.update()
    if player.rules.name == "pls":
        yield player.play("add", name="Own Bn", formation="Own KG")
        yield player.undo()
    yield player.next()
    yield player.undo()
    yield player.redo()


@pytest.mark.parametrize(
    ("game", "table", "cells"),
    [
        ("pls", "OOB", {"Entry area": NOTE}),
        ("pls", "OOB", {"Steps": 12}),
        ("pls", "OOB", {"Type": "All steps", "Steps": 2}),
        ("pls", "Formations", {"Status": NOTE}),
        ("pls", "Formations", {"Steps lost": 0}),
        ("pls", "Formations", {"HQ Arty": 0, "Steps lost": 0}),
        ("pls", "Pools", {"Die": NOTE}),
        ("pls", "Pools", {"Left": 7}),
        ("pls", "Pools", {"Given": 0, "Left": 0}),
        ("pls", "Events", {"Sentence": NOTE}),
        ("pls", "Events", {"Row": NOTE}),
        ("pls", "Events", {"Row": 3}),
        ("pls", "Events", {"Row": 5000}),
        ("pls", "Events", {"Row": "Total", "Amount": 2}),
        ("last-patrol", "Units", {"Figures": NOTE}),
        ("last-patrol", "Units", {"Captives": 0}),
        ("last-patrol", "RoundTrack", {"Winner": NOTE}),
        ("last-patrol", "RoundTrack", {"Round": NOTE}),
        ("last-patrol", "RoundTrack", {"Round": 1}),
        ("last-patrol", "RoundTrack", {"Round": "Total", "Americans lost": 0, "Germans lost": 0}),
    ],
    ids=str,
)
def test_it_stays_while_the_game_goes_on(game, table, cells):
    player, is_there = typed_under(game, table, cells)
    for _ in clicks(player):
        assert is_there()
    assert player.status()["turn" if game == "pls" else "round"] == 2


@pytest.mark.parametrize(
    ("game", "table", "cells"),
    [
        ("pls", "OOB", {"Unit": "Total", "Steps lost": 3}),
        ("pls", "OOB", {"Unit": 147}),
        ("pls", "OOB", {"Note": NOTE}),
        ("pls", "OOB", {"Steps lost": 3}),
        ("pls", "Formations", {"Formation": NOTE}),
        ("pls", "Formations", {"Formation": 17}),
        ("pls", "Formations", {"Formation": "Total", "Steps lost": 3}),
        ("pls", "Pools", {"This turn": NOTE}),
        ("pls", "Pools", {"This turn": "Total", "Given": 7, "Left": 7}),
        ("last-patrol", "Units", {"Unit": NOTE}),
        ("last-patrol", "Units", {"Unit": 12}),
    ],
    ids=str,
)
def test_what_would_pass_for_a_row_of_the_list_is_refused_by_its_cell(game, table, cells):
    player, is_there = typed_under(game, table, cells)
    row = len(player.table(table).body) + 1
    with pytest.raises(Refusal, match=rf"^{table}![A-Z]+{row}\b"):
        player.next()
    assert is_there()


def test_formulas_under_the_lists_of_a_workbook_stay_formulas(game):
    player, planted = on_disk(game), {}
    player.next()
    columns = {"OOB": "Steps", "Formations": "Steps lost", "Pools": "Left", "Events": "Amount"}
    tables = {name: player.table(name) for name in columns}
    with workbook(game) as book:
        for name, table in tables.items():
            sheet = book[table.sheet]
            area = Area.at(table.sheet, sheet.tables[name].ref)
            sheet.tables[name].ref = area._replace(bottom=area.bottom + 1).reference
            if sheet.tables[name].autoFilter:
                sheet.tables[name].autoFilter.ref = sheet.tables[name].ref
            cell = sheet.cell(
                area.bottom + 1, area.left + table.position(columns[name]), f"=SUM({name}[{columns[name]}])"
            )
            planted[table.sheet, cell.coordinate] = cell.value
    player.play("add", name="Own Bn", formation="Own KG", steps=3)
    book = openpyxl.load_workbook(game)
    assert {(sheet, cell): book[sheet][cell].value for sheet, cell in planted} == planted
    assert player.row("OOB", "Own Bn")["Steps"] == 3
