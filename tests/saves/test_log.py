"""A damaged log is reported by its cell, and never replayed as some other game."""

import pytest

from tests.support.players import in_memory
from turnsheet.errors import Refusal
from turnsheet.tables import limits
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import column_letters


@pytest.fixture
def player():
    player = in_memory()
    player.next(2)
    return player


def rows(player):
    return player.host.cells[LOG.name]


@pytest.mark.parametrize("column", ["Unit", "Sentence"])
@pytest.mark.parametrize("value", [5, "garbled", None])
def test_wording_does_not_matter(player, column, value):
    before = player.status()
    player.type(LOG.name, next(row[0] for row in rows(player) if row[3] == "arrival"), column, value)
    assert player.status() == before
    player.undo()


@pytest.mark.parametrize(
    "column", [place for place, name in enumerate(LOG.headings) if name not in ("Unit", "Sentence")]
)
@pytest.mark.parametrize("value", [5, "garbled", None])
def test_a_garbled_cell(player, column, value):
    number = next(row[0] for row in rows(player) if row[3] == "air" and row[1] == 2)
    if rows(player)[number][column] == value:
        value = "something"
    rows(player)[number][column] = value
    with pytest.raises(Refusal) as refusal:
        player.status()
    # A changed number may turn up where the row then sorts, or as the gap that it leaves.
    assert str(refusal.value).startswith(f"GameLog!{column_letters(column + 1)}{number + 1}:")


@pytest.mark.parametrize("number", [1, 20, -1])
def test_a_missing_row(player, number):
    missing = rows(player).pop(number)[0]
    with pytest.raises(Refusal, match=f"^GameLog!A{missing + 1}: Log row {missing} is missing"):
        player.next()


def test_a_whole_click_missing_from_the_end(player):
    rows(player)[:] = [row for row in rows(player) if row[1] != 2]
    with pytest.raises(Refusal, match="missing from the end"):
        player.status()


def test_a_doubled_row(player):
    rows(player).append(rows(player)[20][:])
    with pytest.raises(Refusal, match=f"^GameLog!A{len(rows(player))}: Log row 20 is there twice"):
        player.status()


def test_a_row_from_another_game(player):
    other = in_memory(seed=2)
    other.next(2)
    rows(player)[25] = rows(other)[25]
    with pytest.raises(Refusal, match=r"^GameLog!\w26: "):
        player.status()


def test_a_sorted_log_with_empty_rows_is_the_same_game(player):
    before = player.status()
    rows(player)[1:] = [*sorted(rows(player)[1:], key=lambda row: row[8]), [None] * 12]
    rows(player).insert(5, [None] * 12)
    assert player.status() == before
    player.next()
    assert player.status()["turn"] == 3


def test_undo_is_appended(player):
    before = player.rows(LOG.name)
    player.undo()
    *kept, last = player.rows(LOG.name)
    assert (kept, last["Kind"], last["Value"]) == (before, "undo", 3)


def test_a_newer_format_is_refused_with_advice(player):
    opening = rows(player)[1]
    opening[10] = opening[10].replace('"format":2', '"format":3')
    with pytest.raises(Refusal, match=r"^GameLog!K2: .*format 3.*Upgrade"):
        player.status()
    cell = player.type("SavedGame", [0], "Format", 4)
    with pytest.raises(Refusal, match=f"^{cell}: .*format 4.*Upgrade"):
        player.status()


def test_a_click_never_takes_a_game_past_the_limits(player, monkeypatch):
    monkeypatch.setattr(limits, "UNITS", len(player.status()["units"]))
    with pytest.raises(Refusal, match="limit of 144 units"):
        player.play("add", name="One more")
    monkeypatch.setattr(limits, "LOG_ROWS", len(rows(player)) + 3)
    with pytest.raises(Refusal, match="past its limit"):
        player.next()
