"""Prints the table of docs/speed.md. Name some of the PARTS to measure only those."""

import compileall
import platform
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import turnsheet
from tests.benchmark import commands, formulas, games, in_calc, in_excel
from tests.benchmark.timing import seconds

SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
OLD = games.RELEASE


def say(measure, figure, target, is_met):
    print(f"| {measure} | {figure} | {target} | {'yes' if is_met else '**no**'} |", flush=True)


def against(measure, ours, other, whose, target):
    say(measure, f"{ours / other:.2f}: {ours:.2f} s against {other:.2f} s {whose}", target, ours / other <= target)


@cache
def old_python():
    return games.released_python(FOLDER)


@cache
def small(name, python=sys.executable):
    return games.small(name, python, FOLDER / f"{Path(name).stem} {'new' if python == sys.executable else 'old'}.xlsm")


@cache
def long(rows):
    return games.long(FOLDER / f"{rows}.xlsm", rows, units=rows // 5)


def calc():
    for name in games.SMALL:
        fight = games.in_a_fight(small(name), FOLDER / "fight.xlsm") if name == "two-sides.xlsm" else None
        taken = in_calc.clicks(small(name), old_python(), small(name, old_python()), fight)
        against(f"A click within a turn in Calc, on {name}", taken["click"], taken["old click"], f"in {OLD}", 0.6)
        if fight:
            against("Picking a unit there, until the odds follow", taken["pick"], taken["click"], "for that click", 1)
            against("Ticking a modifier there", taken["tick"], taken["click"], "for that click", 1)
        against("Next Turn there", taken["next"], taken["old next"], f"in {OLD}", 0.8)
        against("The first click of a sitting there", taken["first"], taken["click"], "for a later one", 2)


def mac():
    for name in games.SMALL:
        taken = commands.own_python(old_python(), small(name, old_python()), small(name))
        against(f"A click that starts its own Python, on {name}", *taken, f"in {OLD}", 1)


def windows():
    old_python()
    taken = in_excel.start_on_windows(FOLDER / "windows", FOLDER / "source" / "addin" / "turnsheet")
    against("The start of Python on Windows", *taken, f"in {OLD}", 0.5)


def calls():
    for system in ("Windows", "a Mac"):
        sizes = (small("15 Jan"), long(2_000), long(20_000))
        counts = [in_excel.most_calls(game, mac=system == "a Mac") for game in sizes]
        say(f"Calls into Excel on {system}, at three sizes", ", ".join(map(str, counts)), 40, max(counts) <= 40)


def closed():
    against("`next` on a closed file of 20,000 rows", *commands.next_turn(long(20_000), long(2_000)), "at 2,000", 4)


def memory():
    peaks = commands.peak_megabytes(long(20_000), games.released_long(old_python(), FOLDER / "old.xlsm", 20_000, 4_000))
    most, second, *_ = sorted(peaks, key=peaks.get, reverse=True)
    figure = ", and then ".join(f"{peaks[command]:.0f} MB for `{command}`" for command in (most, second))
    say("Peak memory of any command there", figure, "300 MB", peaks[most] <= 300)


def formula_times():
    game = long(2_000)
    times = {"Calc": in_calc.formulas(game, formulas.as_typed()), "Python": formulas.in_python(game)}
    for where, taken in times.items():
        slowest = max(taken, key=taken.get)
        figure = f"{taken[slowest] * 1000:.1f} ms for `{slowest[1:].partition('(')[0]}`"
        print(f"| The slowest formula in {where}, with 400 units | {figure} | | |", flush=True)


def tests():
    command = [sys.executable, "-m", "pytest", "-q", "-n", "2"]
    taken = seconds(partial(subprocess.run, command, check=True, stdout=sys.stderr))
    say("The quick tests, on two cores", f"{taken / 60:.1f} min", "3 min", taken <= 180)


PARTS = {part.__name__: part for part in (calc, mac, windows, calls, closed, memory, formula_times, tests)}

with SCRATCH:
    compileall.compile_dir(Path(turnsheet.__file__).parent, quiet=1)  # as pip does
    print(f"Python {platform.python_version()}, {platform.machine()}\n")
    print("| Measure | Figure | Target | Met |\n| --- | --- | --- | --- |")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
