"""A workbook of a later Turnsheet is known as such, whatever that has done to its sheets."""

import pytest

from tests.support.excel import Excel
from tests.support.files import on_disk, workbook
from turnsheet.engine.edition import EDITION

NEWER = "made or upgraded by a newer Turnsheet"


@pytest.fixture
def newer(game):
    player = on_disk(game)
    player.type("SavedGame", [0], "Edition", EDITION + 1)
    headings = [player.table(name).where(-1, 2) for name in ("SavedGame", "OOB", "AirPoints", "GameLog")]
    with workbook(game) as book:
        for sheet, _, cell in (heading.partition("!") for heading in headings):
            book[sheet.strip("'")][cell] = "A later heading"
    return game


@pytest.mark.parametrize(
    "words", [["status"], ["next"], ["update"], ["upgrade"], ["export", "out.csv"], ["rescue", "new.xlsm"]], ids=str
)
def test_every_command_says_so_and_changes_nothing(newer, run, words, monkeypatch):
    monkeypatch.chdir(newer.parent)
    before = {path: path.read_bytes() for path in newer.parent.iterdir()}
    assert NEWER in run(words[0], newer, *words[1:], code=2)
    assert {path: path.read_bytes() for path in newer.parent.iterdir()} == before


@pytest.mark.parametrize("button", ["Next Turn", "Undo", "Update", "Export"])
def test_every_button_says_so(newer, button):
    (said,) = Excel(newer).click(button)
    assert NEWER in said
