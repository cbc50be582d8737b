"""Whole clicks with the mouse in a real Calc, from the press until Calc takes the next request."""

import shutil
import sys
import time
from contextlib import ExitStack
from functools import partial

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


def measure(folder, old_python, old, *games):
    """Each game has a Calc of its own. Gives the first click, a later one, and Next Turn, for the old game and each."""
    with ExitStack() as stack:
        calcs, first = [], []
        for number, (python, game) in enumerate([(old_python, old), *((sys.executable, game) for game in games)]):
            (own := folder / f"calc {number}").mkdir()
            calcs.append(stack.enter_context(running(own / "home", own, python)))
            stack.enter_context(calcs[-1].open(type(game)(shutil.copy(game, own / f"game {number}.xlsm"))))
            time.sleep(3)  # a player looks at the sheet first
            first.append(timed(calcs[-1], AIR))
        clicks = medians(11, *(partial(timed, calc, AIR) for calc in calcs))
        return first, clicks, medians(7, *(partial(next_turn, calc) for calc in calcs[:2]))
