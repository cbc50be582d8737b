"""The arguments that commands in several files share."""

from datetime import date

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Arg
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.tables.values import Parser, choice, count

PLAYER = Arg("player", "which player, if not the first")
FORMATION = operand("formation", "a formation's name, or whole words of it")
IN_HAND = Arg("formation", "a formation; the default is the one in hand", positional=True)
UNIT = operand("unit", "a unit's name, or whole words of it")
AMONG = Arg("formation", "its formation, if the name fits several units")
SIDE = Arg("side", "north or south of the surge line", choice(*w.SIDES))
HQ_ARTY = Arg("hq_arty", "the Arty Points on the HQ, if they are not known yet", count)
UNIT_DETAILS = (
    switch("av", "an AV unit; for a new unit, the default is a guess from its type"),
    switch("heavy", "a Heavy Tank unit"),
    Arg("note", "your own note"),
    PLAYER,
)


def day_parser(charts: Charts) -> Parser[date]:
    return charts.calendar.read_day
