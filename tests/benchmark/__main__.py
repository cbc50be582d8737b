import compileall
import platform
import sys
import tempfile
from pathlib import Path

import turnsheet
from tests.benchmark import commands, games, in_calc, in_excel

SIZES = {"2,000 rows and 400 units": (2_000, 400), "20,000 rows and 4,000 units": (20_000, 4_000)}


def say(measure, figure):
    print(f"| {measure} | {figure} |", flush=True)


def against(measure, ours, other):
    say(measure, f"{ours:.2f} s against {other:.2f} s: {ours / other:.2f}")


def main(folder):
    compileall.compile_dir(Path(turnsheet.__file__).parent, quiet=1)  # as pip does
    old_python = games.released_python(folder)
    old, small = games.plain(old_python, folder / "old.xlsm"), games.plain(sys.executable, folder / "small.xlsm")
    larger = {name: games.long(folder / f"{size[0]}.xlsm", *size) for name, size in SIZES.items()}
    print(f"Python {platform.python_version()}, {platform.machine()}\n\n| Measure | Figure |\n| --- | --- |")

    first, (before, click, *clicks), (next_before, next_turn) = in_calc.measure(
        folder, old_python, old, small, *larger.values()
    )
    against(f"A click within a turn in Calc, against {games.RELEASE}", click, before)
    against("Next Turn there", next_turn, next_before)
    against("The first click after the game is opened", *first[::-1])
    for name, taken in zip(larger, clicks, strict=True):
        against(f"The click at {name}, against the small game", taken, click)
    against(f"A click in its own Python, against {games.RELEASE}", *commands.own_python(old_python, old, small)[::-1])
    for name, game in {"the small game": small, **larger}.items():
        against(f"`next` on {name}, against openpyxl", *commands.next_and_openpyxl(game, 7))
    against("`import` of 4,000 units, against a `next` after it", *commands.import_and_next(small))
    *_, largest = larger.values()
    for name, game in {"400 units": games.long(folder / "long.xlsm", 20_000, 400), "4,000 units": largest}.items():
        peaks = commands.peak_megabytes(game)
        say(f"Peak memory at 20,000 rows and {name}", ", ".join(f"{each} {peaks[each]:.0f} MB" for each in peaks))
    for system, mac in (("Windows", False), ("a Mac", True)):
        counts = (in_excel.most_calls(game, mac) for game in (small, *larger.values()))
        say(f"Calls into Excel on {system}, at the three sizes", ", ".join(map(str, counts)))
    say("The slowest formula at 400 units", f"{in_excel.slowest_formula(folder / '2000.xlsm') * 1000:.2f} ms")
    say("The slowest refusal of a file", f"{commands.slowest_refusal(largest):.2f} s")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
