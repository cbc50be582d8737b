"""The commands and buttons that import a file. What carries them out is slow to load, and is loaded when needed."""

from typing import Any

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.games.bcs.arguments import PLAYER
from turnsheet.games.bcs.army.army import BcsMove, BcsScene
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.importing.answers import Answers, correction, references
from turnsheet.importing.draft import Draft
from turnsheet.importing.outside import OutsideFile

_ANY_FILE = "a CSV, xlsx, xls or ods file"
_ANSWERS = (
    Arg("sheet", "the sheet to read, if the file is a workbook"),
    Arg("read", "what to read in a cell, as in B6=4, or for some words, as in Green=Blue", correction, many=True),
    Arg("leave_out", "cells, columns or rows to leave out, such as B6, C or 6-9", references, many=True),
    Arg("keep", "doubtful cells to take as they are", references, many=True),
    Arg("reading", "the number of the reading that is meant, if several fit"),
)
_STEPS = Arg("steps", "the heading of the column that has the steps, if several could")


def import_roster(move: BcsMove, **args: Any) -> None:
    from turnsheet.games.bcs.importing import by_command

    by_command.import_roster(move, **args)


IMPORT_ROSTER = Action(
    "import",
    "add the units of a roster",
    import_roster,
    args=(operand("roster", _ANY_FILE, file=True), PLAYER, _STEPS, *_ANSWERS),
)


def arrivals(move: BcsMove, **args: Any) -> None:
    from turnsheet.games.bcs.importing import by_command

    by_command.arrivals(move, **args)


ARRIVALS = Action(
    "arrivals",
    "add an Order of Arrival, as it is printed",
    arrivals,
    args=(operand("file", _ANY_FILE, file=True), PLAYER, _STEPS, *_ANSWERS),
)


def chart(move: BcsMove, **args: Any) -> None:
    from turnsheet.games.bcs.importing import by_command

    by_command.chart(move, **args)


CHART = Action(
    "chart",
    "add a chart, as it is printed",
    chart,
    args=(
        operand("name", "Activations, Terrain, Air Points, Replacements, or what your own roll table is called"),
        operand("file", _ANY_FILE, file=True),
        Arg("dice", "such as 1d6, 2d6, d66, 1d10 or 1d100", reading.table_dice),
        Arg("player", "whom it is for, or 'each' for a roll each; the default is one roll for both"),
        switch("each_turn", "Next Turn rolls it"),
        Arg("modifier", "added to every roll", modifier),
        Arg("column_by", "the result that chooses its column, such as Weather or 'Last Weather'"),
        Arg("result_is", "'a pool', 'a condition' or 'only shown'", reading.result_kind),
        *_ANSWERS,
    ),
)


def read_anything(scene: BcsScene, file: OutsideFile, answers: Answers) -> Draft:
    from turnsheet.games.bcs.importing import by_button

    return by_button.read_anything(scene, file, answers)


def accept(move: BcsMove, draft: Draft) -> None:
    from turnsheet.games.bcs.importing import by_button

    by_button.accept(move, draft)


ACCEPT = Action("accept", "", accept, args=(operand("draft", "a draft", file=True),), button_only=True)
