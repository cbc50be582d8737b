"""Whole processes: commands on a closed file, and a click that starts its own Python."""

import re
import shutil
import subprocess
import sys
from functools import partial

from tests.benchmark.timing import medians, seconds

TURNSHEET = (sys.executable, "-P", "-m", "turnsheet")
_READ = """import pathlib, pickle, sys
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
game = pathlib.Path(sys.argv[1])
game.with_suffix(".cells").write_bytes(pickle.dumps(ClosedFile(game).read(["GameLog", *GAMES["pls"].tables])))"""
# After the imports of xlwings' AppleScript and the add-in, Next Turn in a window that answers at once.
_CLICK = """import xlwings.utils, turnsheet.from_excel
import pathlib, pickle, sys
from turnsheet.buttons.clicks import click
from turnsheet.hosts.open_window import Window as Base
class Window(Base):
    path = pathlib.Path(sys.argv[-1])
    name, written = path.name, dict()
    def read(self, tables): return pickle.loads(self.path.with_suffix(".cells").read_bytes())
    def _put(self, changes): self.written.update((b.area(c.area.sheet), b.values) for c in changes for b in c.blocks)
    def _values(self, areas): return self.written
    def _finish(self, save): pass
    ask = choose_file = close_afterwards = confirm = copy_to = open = save_as = turn_to = None
    _last_rows = dict.fromkeys(range(20))
    def say(self, message, refused=False): sys.exit(message)
click(Window(), "next")
assert Window.written"""


def run(*words):
    subprocess.run(list(map(str, words)), check=True, stdout=subprocess.DEVNULL)


def fresh(game):
    """A copy alone in a folder, with the cells that have been read from it."""
    shutil.rmtree(folder := game.with_suffix(".copy"), ignore_errors=True)
    folder.mkdir()
    for path in game.parent.glob(f"{game.stem}.cells"):
        shutil.copy(path, folder)
    return shutil.copy(game, folder)


def on_a_copy(game, *words):
    return seconds(partial(run, *words, fresh(game)))


def own_python(old_python, old, new):
    for python, game in ((old_python, old), (sys.executable, new)):
        run(python, "-P", "-c", _READ, game)
    as_on_a_mac = ("-P", "-m", "turnsheet.from_mac", "-c")
    return medians(
        7,
        partial(on_a_copy, new, sys.executable, *as_on_a_mac, _CLICK),
        partial(on_a_copy, old, old_python, *as_on_a_mac, _CLICK),
    )


def next_turn(*games):
    return medians(5, *(partial(on_a_copy, game, *TURNSHEET, "next") for game in games))


def peak_megabytes(game, outdated):
    """By command. The two that make a game from a log come after the export that they need."""
    log, copy = game.with_suffix(".csv"), fresh(game)
    commands = [[name, copy] for name in ("next", "undo", "status", "outlook", "report", "mail")]
    commands += [["export", copy, log], ["restore", log, f"{copy} 2.xlsm"], ["rescue", copy, f"{copy} 3.xlsm"]]
    commands += [["blank", copy, f"{copy} 4.xlsm"], ["upgrade", fresh(outdated)]]
    peaks = {}
    for words in commands:
        peak = "import sys, turnsheet.cli as c; assert not c.main(); sys.exit(open('/proc/self/status').read())"
        status = subprocess.run([sys.executable, "-P", "-c", peak, *words], capture_output=True, text=True).stderr
        peaks[words[0]] = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    return peaks
