"""Prints the table of docs/speed.md. Name some of the PARTS to measure only those."""

import compileall
import platform
import sys
import tempfile
from functools import cache
from pathlib import Path

import turnsheet
from tests.benchmark import commands, formulas, games, in_calc, in_excel

SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)
OLD = games.RELEASE


def say(measure, figure, other="", ratio=""):
    print(f"| {measure} | {figure} | {other} | {ratio} |", flush=True)


def against(measure, ours, other, whose=f"in {OLD}"):
    say(measure, f"{ours:.2f} s", f"{other:.2f} s {whose}", f"{ours / other:.2f}")


@cache
def old_python():
    return games.released_python(FOLDER)


@cache
def small(name, python=sys.executable):
    return games.small(name, python, FOLDER / f"{Path(name).stem} {'new' if python == sys.executable else 'old'}.xlsm")


@cache
def fight(python=sys.executable):
    two_sides = small("two-sides.xlsm", python)
    return games.in_a_fight(two_sides, python, two_sides.with_stem(f"{two_sides.stem} fight"))


@cache
def long(rows):
    return games.long(FOLDER / f"{rows}.xlsm", rows, units=rows // 5)


def moves():
    for name in games.SMALL:
        move, next_turn = in_calc.moves((sys.executable, small(name)), (old_python(), small(name, old_python())))
        against(f"A move in Calc, on {name}", *move)
        against(f"Next Turn in Calc, on {name}", *next_turn)


def picks():
    pick, tick = in_calc.picks_and_ticks((sys.executable, fight()), (old_python(), fight(old_python())))
    against("Picking a unit in Calc, until the odds follow", *pick)
    against("Ticking a modifier in Calc", *tick)


def with_formulas():
    with_them, without, turning = in_calc.with_formulas(long(2_000), formulas.OF_A_PLAYER)
    against("A move in Calc, with 20 formulas on Notes", with_them, without, "without them")
    say("Turning to those formulas after that move", f"{turning:.2f} s")


def calls():
    for what, (count, cells) in zip(("A move", "A pick"), in_excel.on_a_mac(fight()), strict=True):
        say(f"{what} in Excel on a Mac", f"{count} calls, which read {cells:,} cells")


def mac():
    taken = commands.own_python(old_python(), small("two-sides.xlsm", old_python()), small("two-sides.xlsm"))
    against("Next Turn in a Python of its own, as on a Mac", *taken)


def windows():
    old_python()
    taken = in_excel.start_on_windows(FOLDER / "windows", FOLDER / "source" / "addin" / "turnsheet")
    against("The start of Python on Windows", *taken)


def closed():
    against("`next` on a closed file of 20,000 rows", *commands.next_turn(long(20_000), long(2_000)), "at 2,000")


def memory():
    peaks = commands.peak_megabytes(long(20_000), games.released_long(old_python(), FOLDER / "old.xlsm", 20_000, 4_000))
    for command in ("rescue", "upgrade"):
        say(f"Peak memory of `{command}` at 20,000 rows", f"{peaks.pop(command):.0f} MB")
    most = max(peaks, key=peaks.get)
    say("Peak memory of any other command there", f"{peaks[most]:.0f} MB, for `{most}`")


PARTS = {part.__name__: part for part in (moves, picks, with_formulas, calls, mac, windows, closed, memory)}

with SCRATCH:
    compileall.compile_dir(Path(turnsheet.__file__).parent, quiet=1)  # as pip does
    print(f"Python {platform.python_version()}, {platform.machine()}\n")
    print("| Measure | Today | Compared with | Ratio |\n| --- | --- | --- | --- |")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
