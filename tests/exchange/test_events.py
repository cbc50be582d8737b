"""The plain tables add up to the game's own figures."""

import random
from collections import Counter
from contextlib import suppress
from datetime import datetime

import lxml.html
import pytest

import turnsheet
from tests.games.pls.test_random_play import FORMATIONS, UNITS, random_command
from tests.support.excel import Excel
from tests.support.files import csv_rows, on_disk
from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.exchange.export import table_of
from turnsheet.exchange.frames import frame
from turnsheet.games import GAMES
from turnsheet.games.bcs.army.army import Army
from turnsheet.machine import demo
from turnsheet.xlsx.build import create


def table(player, name):
    return frame(*table_of(player.session(), name))


def sums(events, what, *by):
    found = events[events["Event"].isin(what)].fillna({"Formation": ""}).groupby(list(by))["Amount"].sum()
    return {key: amount for key, amount in found.items() if amount}


def test_the_export_has_the_logs_facts_in_its_own_order_of_columns():
    player = in_memory(start="5 Jan")
    player.next()
    player.play("lose", unit="41 JgPz")
    columns, rows = table_of(player.session(), "events")
    headings = [column.name for column in columns]
    assert ", ".join(headings) == "Click, Turn, Date, Player, Formation, Unit, Event, Pool, Amount, Result, Sentence"
    assert [list(row) for row in rows] == [[row[heading] for heading in headings] for row in player.rows("Events")]


def a_move(rng):
    if rng.random() > 0.25:
        return random_command(rng)
    unit = rng.choice(UNITS)
    return rng.choice(
        [Command("lose", {"unit": unit}), Command("correct", {"unit": unit, "assign": rng.choice(FORMATIONS)})]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_sums_of_a_random_game_with_undos_renames_and_transfers(seed):
    player, rng = in_memory(start="5 Jan", seed=seed), random.Random(seed)
    player.next()
    # Kept by watching the units from outside: the losses by formation and turn, after each click that stands.
    tallies, today = [Counter()], {}
    for _ in range(130):
        army = Army(player.session().scene)
        if tallies[1:] and rng.random() < 0.15:
            player.undo()
            tallies.pop()
            continue
        command = a_move(rng)
        if command.name == "correct" and command.args.keys() != {"unit", "assign"}:
            continue
        with suppress(Refusal):
            if player.session().play([command]).sentences:
                tallies.append(tallies[-1].copy())
                if command.name == "lose":
                    unit = army.find(command.args["unit"])
                    tallies[-1][unit.formation, army.state.turn] += (
                        Army(player.session().scene).unit(unit.name).down - unit.down
                    )
    for old in ("Pape Pz KG", "8 Pz Div"):
        player.play("rename", old=old, new=today.setdefault(old, f"New {old}"))

    events, turns, status = table(player, "events"), table(player, "turns"), player.status()
    lost = {(today.get(name, name or "Independent"), turn): steps for (name, turn), steps in tallies[-1].items()}
    assert sums(events, ["loss"], "Formation", "Turn") == lost != {}
    assert turns["Steps lost"].sum() == sum(lost.values())
    assert turns["Replaced"].sum() == (events["Event"] == "replacement").sum()
    now, left = events[events["Turn"] == status["turn"]], player.session().scene.state.pools_of(1).left
    came, went = sums(now, ["given", "adjusted", "kept"], "Pool"), sums(now, ["spent"], "Pool")
    for pool in ("Air points", "AV", "Non-AV", "Primary", "Secondary"):
        assert came.get(pool, 0) - went.get(pool, 0) == left.get(pool, 0)
    assert [row["Sentence"] for row in player.rows("Events")] == list(events["Sentence"])


def test_each_die_is_there_once_with_its_face():
    player = in_memory(start="8 Jan")
    player.next()
    player.next(dice={"air": 2, "repl": 5})  # one die gives both kinds of replacement
    player.play("weather", weather="Good")  # and the air die is read again
    player.play("roll", number="2d10", dice={"roll": "9,10"})
    player.play("snafu", formation="6 Pz", activate=True, dice={"snafu": 8})
    player.play("table", table="Combat", dice={"roll": "6,6"})
    player.undo()
    player.play("table", table="Barrage", column="City", times=2, dice={"roll": "1,3"})
    dice = table(player, "dice").query("Turn == 2").fillna({"Face": 0, "Formation": ""})
    assert dice[["Formation", "Rolled for", "Sides", "Face"]].to_numpy().tolist() == [
        ["", "Air Points", 6, 2],
        ["", "Replacements", 6, 5],
        ["", "Roll", 10, 9],
        ["", "Roll", 10, 10],
        ["6 Pz Div", "SNAFU", 6, 0],  # only their total was given
        ["6 Pz Div", "SNAFU", 6, 0],
        ["6 Pz Div", "Barrage", 6, 1],
        ["6 Pz Div", "Barrage", 6, 3],
    ]


def test_the_patrols_losses_and_dice_are_those_of_its_round_track(tmp_path):
    create(path := tmp_path / "patrol.xlsm", GAMES["last-patrol"], demo.played(GAMES["last-patrol"]))
    events, dice, rounds = map(turnsheet.Game(path).table, ("events", "dice", "turns"))
    lost = sums(events, ["loss"], "Player", "Pool")
    assert [lost.get(key, 0) for key in (("American", "Figures"), ("German", "Figures"), ("American", "Vehicles"))] == [
        rounds[f"{who} lost"].sum() for who in ("Americans", "Germans", "Vehicles")
    ]
    assert sum(lost.values()) > 0
    assert len(dice) == rounds["Dice rolled"].sum() > 0
    assert set(dice[dice["Rolled for"] == "Attack"]["Player"]) == {"American", "German"}


def test_a_table_is_typed_and_has_the_contracts_columns(game, tmp_path):
    turnsheet.Game(game).next(dice={"air": 4})
    events = turnsheet.Game(game).table("events")
    assert (
        ", ".join(events.columns) == "Click, Turn, Date, Player, Formation, Unit, Event, Pool, Amount, Result, Sentence"
    )
    assert ", ".join(turnsheet.Game(game).table("dice").columns) == (
        "Click, Turn, Date, Player, Formation, Rolled for, Sides, Face, Source"
    )
    air = events[events["Pool"] == "Air points"].iloc[0]
    assert (air["Date"], air["Player"], air["Event"], air["Amount"]) == (datetime(1945, 1, 2), "Axis", "given", 2)
    assert [events[name].dtype.kind for name in ("Click", "Date", "Amount")] == ["i", "M", "i"]
    with pytest.raises(Refusal, match="events, dice, oob or turns"):
        turnsheet.Game(game).table("log")


def test_the_buttons_write_the_plain_tables_first_and_open_the_report(game, browser):
    turnsheet.Game(game).next()
    turnsheet.Game(game).play("add", name="<script>x</script> [a](b) | *Bn*", formation="<b>KG</b>")
    turnsheet.Game(game).play("lose", unit="*Bn*")
    excel = Excel(game)
    (said,) = excel.click("Export")
    files = [line.rpartition(f"{game.stem} ")[2] for line in said.splitlines()]
    assert files == ["events.csv", "dice.csv", "oob.csv", "turns.csv", "saved game.csv"]
    assert len(csv_rows(game.with_name(f"{game.stem} events.csv"))) == len(on_disk(game).rows("Events")) + 1
    assert excel.click("Report") == []
    path = game.with_name(f"{game.stem} report.html")
    assert browser == [path.as_uri()]
    page = lxml.html.fromstring(path.read_text("utf-8"))
    assert "<script>x</script> [a](b) | *Bn* (<b>KG</b>) loses 1 step" in page.text_content()
    assert (page.xpath("//script|//a|//b"), page.xpath("//tbody/tr[1]/*/text()")[:4]) == (
        [],
        ["<b>KG</b>", "0", "0", "1"],
    )
