"""Whole clicks with the mouse in a real Calc, from the press until Calc takes the next request."""

import shutil
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.benchmark.timing import medians
from tests.support.calc import running

AIR, NEXT = "Spend Air Point", "Next Turn"


def timed(calc, label):
    sheet = next(sheet for sheet, labels in calc.ask("buttons").items() if label in labels)
    calc.ask("show", sheet)
    calc.xdotool("mousemove", *calc.ask("middle_of", sheet, label), "sleep", 0.5)
    before, began = calc.tally("click"), time.perf_counter()
    calc.xdotool("click", 1)
    while calc.tally("click") == before:
        time.sleep(0.005)
        assert time.perf_counter() - began < 120, f"{label} has stopped at a dialog"
    calc.ask("modified")
    return time.perf_counter() - began


def next_turn(calc):
    timed(calc, AIR)
    taken = timed(calc, NEXT)
    timed(calc, "Undo")
    return taken


def first_click(calc, game):
    """After the game has been closed as a player does it, and opened again."""
    with calc.open(game):
        time.sleep(2)  # a player looks at the sheet first
        taken = timed(calc, AIR)
        calc.close_by_keyboard(game)
    return taken


def measure(folder, old_python, old, *games):
    """Each game has a Calc of its own. Gives the first click, a later one and Next Turn, for the old game first.

    Only the later click is timed for the larger games.
    """
    with ExitStack() as stack:
        calcs, copies = [], []
        for number, (python, game) in enumerate([(old_python, old), *((sys.executable, game) for game in games)]):
            (own := folder / f"calc {number}").mkdir()
            calcs.append(stack.enter_context(running(own / "home", own, python)))
            copies.append(Path(shutil.copy(game, own / f"game {number}.xlsm")))
        first = medians(3, *map(partial, [first_click] * 2, calcs, copies))
        for calc, copy in zip(calcs, copies, strict=True):
            stack.enter_context(calc.open(copy))
            timed(calc, AIR)
        clicks = medians(15, *(partial(timed, calc, AIR) for calc in calcs))
        return first, clicks, medians(7, *(partial(next_turn, calc) for calc in calcs[:2]))
