"""Whole clicks with the mouse in a real Calc, from the press until Calc takes the next request."""

import shutil
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

from tests.benchmark.games import TARGETS
from tests.benchmark.timing import medians, seconds
from tests.support.calc import running
from tests.support.mouse import Mouse

AIR, NEXT, TICK = ("Spend an air point", "Spend Air Point"), "Next Turn", "Assist"  # the release has the second


def _timed_at(calc, place, tally):
    calc.xdotool("mousemove", *place, "sleep", 0.5)
    before, began = calc.tally(tally), time.perf_counter()
    calc.xdotool("click", 1)
    while calc.tally(tally) == before:
        time.sleep(0.005)
        assert time.perf_counter() - began < 20, "A click has stopped at a dialog"
    calc.ask("modified")
    return time.perf_counter() - began


def timed(calc, words):
    """A click on the first button that has these words. Getting to it under More is not timed."""
    while not any(label.endswith(words) for labels in calc.ask("buttons").values() for label in labels):
        calc.click("Turn", "More")
    buttons = calc.ask("buttons")
    sheet, label = next((sheet, label) for sheet in buttons for label in buttons[sheet] if label.endswith(words))
    calc.ask("show", sheet)
    return _timed_at(calc, calc.ask("middle_of", sheet, label), "click")


def _next_turn(calc):
    timed(calc, AIR)
    taken = timed(calc, NEXT)
    buttons = calc.ask("buttons")
    timed(calc, next(label for labels in buttons.values() for label in labels if label.startswith("Undo")))
    return taken


def _first_click(calc, game):
    """After the game has been closed as a player does it, and opened again."""
    with calc.open(game):
        time.sleep(2)  # a player looks at the sheet first
        taken = timed(calc, AIR)
        calc.close_by_keyboard(game)
    return taken


@contextmanager
def _own_calc(python, game):
    with (
        tempfile.TemporaryDirectory(dir=game.parent) as folder,
        running(Path(folder, "home"), Path(folder), python) as calc,
    ):
        yield calc, Path(shutil.copy(game, folder))


def clicks(new, old_python, old, fight=None):
    """Medians by measure. Each game has a Calc of its own, and `fight` is one in which units are picked."""
    with ExitStack() as stack:
        ours, ours_game = stack.enter_context(_own_calc(sys.executable, new))
        theirs, their_game = stack.enter_context(_own_calc(old_python, old))
        (first,) = medians(3, partial(_first_click, ours, ours_game))
        for calc, game in ((ours, ours_game), (theirs, their_game)):
            stack.enter_context(calc.open(game, host=None))
            timed(calc, AIR)
        acts = {"click": partial(timed, ours, AIR), "old click": partial(timed, theirs, AIR)}
        if fight:
            acts |= stack.enter_context(_fighting(fight))
        found = dict(zip(acts, medians(15, *acts.values()), strict=True))
        found["next"], found["old next"] = medians(7, partial(_next_turn, ours), partial(_next_turn, theirs))
        return found | {"first": first}


@contextmanager
def _fighting(game):
    with _own_calc(sys.executable, game) as (calc, copy), calc.open(copy) as host:
        mouse = Mouse(calc, host)
        mouse.turn_to("Activation")
        mouse.select("SideUnits", "I/4 Inf Bn")
        mouse.select("Side2", "7 Mech Corps")
        places = cycle([mouse.place("SideUnits2", target) for target in TARGETS])

        def tick():
            label = next(label for label in calc.ask("buttons")["Activation"] if label.endswith(TICK))
            return _timed_at(calc, calc.ask("middle_of", "Activation", label), "click")

        yield {"pick": lambda: _timed_at(calc, next(places), "look"), "tick": tick}


def formulas(game, calls):
    """The time of each, which includes putting it into a cell and reading its answer."""
    with _own_calc(sys.executable, game) as (calc, copy), calc.open(copy):
        answers = dict(zip(calls, calc.ask("evaluate", calls), strict=True))
        assert not any(answer is None or str(answer).startswith("#") for answer in answers.values()), answers
        batches = (partial(seconds, partial(calc.ask, "evaluate", [call] * 10)) for call in calls)
        return {call: taken / 10 for call, taken in zip(calls, medians(3, *batches), strict=True)}
