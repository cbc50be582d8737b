"""Whole clicks with the mouse in a real Calc, from the press until Calc takes the next request."""

import shutil
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

from tests.benchmark.games import ATTACKER, TARGETS, THEIR_FORMATION
from tests.benchmark.timing import medians, seconds
from tests.support.calc import running
from turnsheet.tables.table import column_letters

AIR, NEXT, TICK = "Spend an air point", "Next Turn", "Double Objective"
RUNS = 15


def _timed_at(calc, place, tally):
    calc.xdotool("mousemove", *place, "sleep", 0.6)
    before, began = calc.tally(tally), time.perf_counter()
    calc.xdotool("click", 1)
    while calc.tally(tally) == before:
        time.sleep(0.005)
        assert time.perf_counter() - began < 20, "A click has stopped at a dialog"
    calc.ask("modified")
    return time.perf_counter() - began


def _button(calc, words):
    """A timed click on the first button that has these words. Getting to it under More is not timed."""
    while not any(words in label for labels in calc.ask("buttons").values() for label in labels):
        calc.click("Turn", "More")
    buttons = calc.ask("buttons")
    sheet, label = next((sheet, label) for sheet in buttons for label in buttons[sheet] if words in label)
    calc.ask("show", sheet)
    return partial(_timed_at, calc, calc.ask("middle_of", sheet, label), "click")


def _timed(calc, words):
    return _button(calc, words)()


def _next_turn(calc):
    _timed(calc, AIR)
    taken = _timed(calc, NEXT)
    _timed(calc, "Undo")
    return taken


def _place_of(calc, words):
    """Where a list of the Activation sheet shows this name."""
    for number, row in enumerate(calc.ask("values", "Activation", "A1:CB40"), 1):
        for column, cell in enumerate(row, 1):
            if str(cell).removeprefix("▶ ").removesuffix(" *") == words:
                return calc.ask("middle_of_cell", f"{column_letters(column)}{number}")
    raise LookupError(words)


@contextmanager
def _open(python, game):
    """A Calc of its own, with a copy of the game."""
    with (
        tempfile.TemporaryDirectory(dir=game.parent) as folder,
        running(Path(folder, "home"), Path(folder), python) as calc,
        calc.open(Path(shutil.copy(game, folder)), host=None),
    ):
        yield calc


def moves(*pythons_and_games):
    """For each game, the medians of a move and of Next Turn."""
    with ExitStack() as stack:
        calcs = [stack.enter_context(_open(*each)) for each in pythons_and_games]
        for calc in calcs:
            _timed(calc, AIR)
        spending = medians(RUNS, *(partial(_timed, calc, AIR) for calc in calcs))
        return spending, medians(7, *(partial(_next_turn, calc) for calc in calcs))


def picks_and_ticks(*pythons_and_games):
    """For each game, the medians of picking a target and of ticking a modifier."""
    with ExitStack() as stack:
        picks, ticks = [], []
        for calc in [stack.enter_context(_open(*each)) for each in pythons_and_games]:
            calc.ask("show", "Activation")
            for name in (ATTACKER, THEIR_FORMATION):
                _timed_at(calc, _place_of(calc, name), "look")
            places = cycle([_place_of(calc, target) for target in TARGETS])
            picks.append(lambda calc=calc, places=places: _timed_at(calc, next(places), "look"))
            picks[-1]()
            ticks.append(_button(calc, TICK))
        return medians(RUNS, *picks), medians(RUNS, *ticks)


def with_formulas(game, formulas):
    """The medians of a move with these formulas on the Notes sheet, of one without, and of turning to them."""
    with _open(sys.executable, game) as with_them, _open(sys.executable, game) as without:
        cells = f"A20:A{19 + len(formulas)}"
        with_them.ask("enter", "Notes", cells, [[formula] for formula in formulas])
        for calc in (with_them, without):
            _timed(calc, AIR)
        answers = with_them.ask("values", "Notes", cells)
        assert [None] not in answers and [""] not in answers, answers

        def turn_to_them():
            with_them.ask("show", "Notes")
            with_them.ask("values", "Notes", cells)

        moves = (partial(_timed, calc, AIR) for calc in (with_them, without))
        return medians(RUNS, *moves, partial(seconds, turn_to_them))
