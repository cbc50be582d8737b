"""A released game's charts get their columns at the upgrade, also if the player had edited them."""

import pytest

import turnsheet
from tests.support.files import on_disk
from tests.support.players import Player
from tests.support.saved import FOLDER, copy_of
from turnsheet.engine.chart_log import ChartEdited
from turnsheet.engine.events import Event
from turnsheet.engine.log import Log
from turnsheet.exchange.restore import read_log
from turnsheet.games import GAMES
from turnsheet.hosts.memory import MemoryHost
from turnsheet.migrate.charts import log_up_to_date

RELEASED = FOLDER / "format-2-edition-3" / "campaign.xlsm"
RULES = GAMES["campaign"]
COMBAT, MODIFIERS = ("Result", "Roll"), ("Modifier", "Fight", "Side", "Value", "If Shock")
NO_RETREAT, DOUBTFUL = "Defender loses 1, no retreat", "Defender loses 2 or retreats"


def upgraded_after(edit):
    """The released game, with one more click that logs an edit under the release's own headings."""
    log = Log.of(read_log(RELEASED.with_suffix(".csv")), RULES.codec)
    last = log.events[-1]
    log = log.extended([[Event(last.turn, last.day, "chart", "Edited.", (edit,))]])
    return Player(MemoryHost(RULES, log_up_to_date(RULES, log)), "campaign")


def retreats(player):
    return [(row["Defender loses"], row["Retreat"]) for row in player.rows("Combat")[4:]]


def test_an_edited_result_is_converted_and_its_columns_follow_an_undo_and_a_redo():
    player = upgraded_after(ChartEdited("Combat", 4, 1, COMBAT, ((NO_RETREAT, "11 to 12"),)))
    assert retreats(player) == [(1, "No"), (2, "Forced")]
    player.undo()
    assert retreats(player) == [(1, "Forced"), (2, "Forced")]
    player.redo()
    assert retreats(player) == [(1, "No"), (2, "Forced")]


@pytest.mark.parametrize(
    "edit",
    [
        ChartEdited("Combat", 5, 1, COMBAT, (("Defender loses 2", 13), ("Defender loses 3", "14 or more"))),
        ChartEdited("Combat", 5, 1, COMBAT, ((DOUBTFUL, "13 or more"),)),
        ChartEdited("Combat", 5, 1, COMBAT, ()),
        ChartEdited("FightModifiers", 13, 1, MODIFIERS, (("A pair", "Attack", "Defender", 1, None),)),
    ],
)
def test_undoing_an_older_edit_gives_the_chart_of_a_new_game(edit):
    player, usual = upgraded_after(edit), upgraded_after(ChartEdited("Combat", 0, 0, COMBAT, ()))
    assert player.rows(edit.chart) != usual.rows(edit.chart)
    player.undo()
    assert player.rows(edit.chart) == usual.rows(edit.chart)


def test_the_upgrade_names_the_cell_of_each_row_that_it_cannot_convert(tmp_path, run):
    saved = copy_of(RELEASED, tmp_path)
    player = on_disk(saved, "campaign")
    player.type("Combat", [4], "Result", NO_RETREAT)
    player.type("Combat", [5], "Result", DOUBTFUL)
    player.type("FightModifiers", "Two units", "Modifier", "A pair")
    player.type("Barrage", [0], "Target", "Armour")
    _, result, target, modifier = turnsheet.Game(saved).update().notes[:4]
    assert result.startswith(f"{player.table('Combat').where(5)}: Turnsheet cannot tell for certain what '{DOUBTFUL}'")
    assert target.startswith(f"{player.table('Barrage').where(0)}: Turnsheet cannot tell which targets 'Armour'")
    assert modifier == (
        f"{player.table('FightModifiers').where(13)}: 'A pair' counts only when you tick it. "
        "If it stands for Two units, put that under Rule."
    )
    assert retreats(player) == [(1, "No"), (None, None)]
    run("export", saved, tmp_path / "log.csv")
    assert DOUBTFUL in run("restore", tmp_path / "log.csv", tmp_path / "again.xlsm")
