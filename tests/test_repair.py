"""The Repair button."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import workbook
from turnsheet.saves import backups


@pytest.fixture
def on_turn_2(game):
    played = turnsheet.Game(game)
    for _ in range(2):
        played.next()
    return game


def in_front(excel):
    return excel.app.evaluate("ActiveWorkbook.Name")


def test_it_opens_an_earlier_copy_by_its_occasion_and_leaves_the_game(on_turn_2):
    excel, before = Excel(on_turn_2), on_turn_2.read_bytes()
    _, which = excel.click("Repair", ["2", "end of turn 1"])
    assert "Before the last save" in which
    assert turnsheet.Game(on_turn_2.with_name(in_front(excel))).status()["turn"] == 1
    assert on_turn_2.read_bytes() == before


def test_it_makes_a_game_from_an_exported_log_and_from_a_backup(on_turn_2, documents, tmp_path):
    turnsheet.Game(on_turn_2).export(tmp_path / "my log.csv")
    for chosen, made, turn in ((tmp_path / "my log.csv", "my log", 2), (backups.latest(on_turn_2), on_turn_2.stem, 1)):
        excel = Excel(on_turn_2)
        excel.chosen_file = chosen
        excel.click("Repair", ["3"])
        assert in_front(excel) == f"{made} repaired.xlsm"
        assert turnsheet.Game(documents / "Turnsheet" / in_front(excel)).status()["turn"] == turn


def test_it_mends_a_heading_that_was_typed_over(on_turn_2):
    with workbook(on_turn_2) as book:
        book["OOB"]["B6"] = "oops"
    excel = Excel(on_turn_2)
    question, *_ = excel.click("Repair", ["1"])
    assert question.startswith("OOB!B6: Order of battle has no column called Formation.")
    repaired = turnsheet.Game(on_turn_2.with_name(in_front(excel)))
    assert repaired.next().sentences[0].startswith("Turn 3")
