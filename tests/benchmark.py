"""Speed and memory at 2,000 and 20,000 log rows: `python -m tests.benchmark`. See docs/speed.md."""

import itertools
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.excel import Excel
from tests.support.files import parts, repack
from tests.support.players import in_memory
from turnsheet import limits
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.session import Session
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
from turnsheet.tables.shared import LOG
from turnsheet.xlsx.build import build

RULES = GAMES["pls"]
UNITS = 400
LOAD_AND_SAVE = "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1], keep_vba=True).save(sys.argv[1])"
PEAK = """import sys; from turnsheet.cli import main; main(['next', sys.argv[1]])
print(next(line for line in open('/proc/self/status') if line.startswith('VmHWM')).split()[1])"""


def campaign(rows):
    """The log of a game on 18 Jan, with 400 units, and losses spread over its turns until it has `rows` rows."""
    session = in_memory().session()
    state, charts, dice, clicks = session.scene.state, session.scene.charts, Dice(1), []

    def click(move, **args):
        nonlocal state
        made = RULES.decide(state, charts, Command(move, args), dice)
        state = made.state
        clicks.append(made.events)

    own = [f"{number} Own Inf Bn" for number in range(UNITS - len(charts.units))]
    for number, name in enumerate(own):
        click("add", name=name, formation=f"{number // 10} Own Div")
    losses, written = itertools.cycle(own), len(session.log.rows) + len(own)
    for turn in range(1, 18):
        click("next")
        written += len(clicks[-1])
        while written < rows * turn // 17:
            click("lose", unit=next(losses))
            written += 1
    return session.log.extended(clicks)


class Snapshotted:
    """A host that costs nothing, so that only our own work is timed."""

    def __init__(self, snapshot):
        self.snapshot = snapshot

    def read(self, tables):
        return self.snapshot

    def write(self, changes, save, turn_ended):
        assert changes


def median_seconds(act, runs, before=lambda: None):
    times = []
    for _ in range(runs):
        before()
        began = time.perf_counter()
        act()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def measure(rows, folder):
    path, data = folder / f"{rows}.xlsm", build(RULES, campaign(rows))

    def fresh():
        path.write_bytes(data)

    def process(*words):
        return subprocess.run([sys.executable, *words, path], check=True, capture_output=True, text=True).stdout

    fresh()
    snapshot = ClosedFile(path).read([*RULES.tables, "GameLog"])
    own = median_seconds(lambda: Session(Snapshotted(snapshot), GAMES).play([Command("next")]), 60)
    command = median_seconds(lambda: process("-m", "turnsheet", "next"), 5, fresh)
    baseline = median_seconds(lambda: process("-c", LOAD_AND_SAVE), 5, fresh)
    figures = {
        "our own work in Next Turn": f"{own * 1000:.0f} ms",
        "turnsheet next, closed file": f"{command:.2f} s",
        "openpyxl load and save": f"{baseline:.2f} s",
        "their ratio": f"{command / baseline:.2f}",
        "slowest formula": slowest_formula(snapshot),
    }
    if sys.platform == "linux":
        fresh()
        figures["peak memory of turnsheet next"] = f"{int(process('-c', PEAK).split()[-1]) / 1024:.0f} MB"
    for system, mac in (("Windows", False), ("Mac", True)):
        fresh()
        excel = Excel(path, mac=mac)
        assert excel.click("Next Turn") == []
        figures[f"calls into Excel, {system}"] = str(len(excel.calls))
    return figures


def slowest_formula(snapshot):
    args = {
        "PLS_AIR": ["Good", None],
        "PLS_REPL": ["AV", None],
        "PLS_ALLOTMENT": ["Primary", "20 Jan"],
        "PLS_ARRIVALS": ["7 Jan"],
        "PLS_TERRAIN": ["Urban", "Leg"],
        "PLS_STATUS": ["356 pio"],
        "PLS_MOVE": ["Leg", "Open\nTrack\nVillage+Open\nWoods+Stream"],
        "PLS_MOVE_CHECK": ["Leg", 6, "Poor", "No", "Open\nTrack\nVillage+Open\nWoods+Stream"],
        "TABLE_RESULT": ["Engagement", 7, "Real AV"],
        "TABLE_ODDS": ["Combat", "Attacker loses 2", -1, None],
    }
    times = {}
    for formula in RULES.formulas:
        areas = [(spec.name, snapshot.areas[spec.name]) for spec in formula.tables]
        values = [*args[formula.name], *(snapshot.cells[name][: area.bottom - area.top + 1] for name, area in areas)]
        assert not str(formula.answer(*values)).startswith("#")
        times[formula.name] = median_seconds(lambda formula=formula, values=values: formula.answer(*values), 201)
    name = max(times, key=times.get)
    return f"{times[name] * 1000:.2f} ms ({name})"


def refusals(folder):
    """The slowest for a file that is past a limit or is no game, and that for a roster which overfills a game."""
    content, log = parts(folder / "20000.xlsm"), folder / "long.csv"
    table = next(name for name, data in content.items() if b'displayName="GameLog"' in data)
    (folder / "large.xlsm").write_bytes(os.urandom(limits.FILE_BYTES + 1))
    (folder / "noise.xlsm").write_bytes(os.urandom(limits.FILE_BYTES))
    repack(folder / "unpacked.xlsm", content | {"zeros": bytes(limits.UNPACKED_BYTES)})
    repack(folder / "long.xlsm", content | {table: re.sub(rb':L\d+"', b':L60000"', content[table])})
    log.write_text(",".join(LOG.headings) + f"\n1,1,,loss,,,,,{'word ' * 30},1,," * 100_000)
    (folder / "units.csv").write_text("Unit\n" + "\n".join(f"{number} Bn" for number in range(limits.UNITS)))
    (folder / "more.csv").write_text((folder / "units.csv").read_text() + "\nOne More Bn")
    commands = [["status", folder / f"{name}.xlsm"] for name in ("large", "noise", "unpacked", "long")]
    commands += [["restore", log, folder / "never.xlsm"], ["import", folder / "20000.xlsm", folder / "more.csv"]]

    def refuse(words):
        assert subprocess.run([sys.executable, "-m", "turnsheet", *words], capture_output=True).returncode == 2

    slowest = max(median_seconds(lambda words=words: refuse(words), 3) for words in commands)
    return slowest, median_seconds(lambda: refuse(["import", folder / "2000.xlsm", folder / "units.csv"]), 3)


if __name__ == "__main__":
    folder = Path(tempfile.mkdtemp())
    small, large = measure(2_000, folder), measure(20_000, folder)
    refusal, overfilled = refusals(folder)
    shutil.rmtree(folder)
    print(f"Python {platform.python_version()}, {platform.machine()}\n")
    print("| Measure | 2,000 rows | 20,000 rows |\n| --- | --- | --- |")
    for name in small:
        print(f"| {name} | {small[name]} | {large[name]} |")
    print(f"\nThe slowest refusal of a file took {refusal:.2f} s.")
    print(f"That of a roster which is within its limit, but overfills the game, took {overfilled:.2f} s.")
