"""Whole processes: commands on a closed file, and a click that starts its own Python."""

import os
import re
import shutil
import subprocess
import sys
from functools import partial

from tests.benchmark.timing import medians, seconds
from tests.support.files import parts, repack
from turnsheet.tables import limits
from turnsheet.tables.shared import LOG

TURNSHEET = (sys.executable, "-P", "-m", "turnsheet")
_LOAD_AND_SAVE = "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1], keep_vba=True).save(sys.argv[1])"
_READ = """import pathlib, pickle, sys
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
game = pathlib.Path(sys.argv[1])
game.with_suffix(".cells").write_bytes(pickle.dumps(ClosedFile(game).read(["GameLog", *GAMES["pls"].tables])))"""
# After the imports of xlwings' AppleScript and the add-in, a click in a window that answers at once.
_CLICK = """import xlwings.utils, {clicked}
import pathlib, pickle, sys
from turnsheet.buttons import click
from turnsheet.hosts.open_window import OpenWindow
class Window(OpenWindow):
    path = pathlib.Path(sys.argv[-1])
    name, written = path.name, dict()
    def read(self, tables): return pickle.loads(self.path.with_suffix(".cells").read_bytes())
    def _put(self, changes): self.written.update((b.area(c.area.sheet), b.values) for c in changes for b in c.blocks)
    def _values(self, areas): return self.written
    def _finish(self, save): pass
    def say(self, message, refused=False): sys.exit(message)
click(Window(), "air")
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


def on_a_copy(game, *words, after=()):
    return seconds(partial(run, *words, fresh(game), *after))


def own_python(old_python, old, new):
    for python, game in ((old_python, old), (sys.executable, new)):
        run(python, "-P", "-c", _READ, game)
    before, now = (_CLICK.format(clicked=f"turnsheet.{module}") for module in ("hosts.excel", "from_excel"))
    return medians(
        15,
        partial(on_a_copy, old, old_python, "-P", "-c", before),
        partial(on_a_copy, new, sys.executable, "-P", "-m", "turnsheet.from_mac", "-c", now),
    )


def next_and_openpyxl(game, runs):
    ours, bare = (*TURNSHEET, "next"), (sys.executable, "-c", _LOAD_AND_SAVE)
    return medians(runs, partial(on_a_copy, game, *ours), partial(on_a_copy, game, *bare))


def import_and_next(game):
    roster, full = game.with_name("roster.csv"), game.with_name("imported.xlsm")
    rows = (f"{number} Own Inf Bn,{number // 10} Own Div,4\n" for number in range(4000))
    roster.write_text("Unit,Formation,Steps\n" + "".join(rows))
    run(*TURNSHEET, "import", shutil.copy(game, full), roster)
    importing = partial(on_a_copy, game, *TURNSHEET, "import", after=[roster])
    return medians(5, importing, partial(on_a_copy, full, *TURNSHEET, "next"))


def peak_megabytes(game):
    """By command. The two that make a game from a log come after the export that they need."""
    log, copy = game.with_suffix(".csv"), fresh(game)
    commands = [[name, copy] for name in ("next", "undo", "status", "outlook", "report", "mail")]
    commands += [["export", copy, log], ["restore", log, f"{copy} 2.xlsm"], ["rescue", copy, f"{copy} 3.xlsm"]]
    commands += [["blank", copy, f"{copy} 4.xlsm"], ["upgrade", _without_a_table(game)]]
    peaks = {}
    for words in commands:
        peak = "import sys, turnsheet.cli as c; assert not c.main(); sys.exit(open('/proc/self/status').read())"
        status = subprocess.run([sys.executable, "-P", "-c", peak, *words], capture_output=True, text=True).stderr
        peaks[words[0]] = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    return peaks


def _without_a_table(game):
    """So that an upgrade has something to do."""
    content = {
        name: data.replace(b'"Expected"', b'"Gone"') if "tables/" in name else data
        for name, data in parts(game).items()
    }
    assert content != parts(game)
    repack(path := game.with_name("to upgrade.xlsm"), content)
    return path


def slowest_refusal(game):
    """Of a file that is past a limit, or is no game."""
    folder, content = game.parent, parts(game)
    table = next(name for name, data in content.items() if b'displayName="GameLog"' in data)
    (folder / "large.xlsm").write_bytes(os.urandom(limits.FILE_BYTES + 1))
    (folder / "noise.xlsm").write_bytes(os.urandom(limits.FILE_BYTES))
    repack(folder / "unpacked.xlsm", content | {"zeros": bytes(limits.UNPACKED_BYTES)})
    repack(folder / "rows.xlsm", content | {table: re.sub(rb':L\d+"', b':L60000"', content[table])})
    (folder / "rows.csv").write_text(",".join(LOG.headings) + f"\n1,1,,loss,,,,,{'word ' * 30},1,," * 100_000)
    (folder / "units.csv").write_text("Unit\n" + "\n".join(f"{number} Bn" for number in range(limits.UNITS + 1)))
    commands = [["status", folder / f"{name}.xlsm"] for name in ("large", "noise", "unpacked", "rows")]
    commands += [["restore", folder / "rows.csv", folder / "never.xlsm"], ["import", game, folder / "units.csv"]]

    def refuse(words):
        assert subprocess.run([*TURNSHEET, *words], capture_output=True).returncode == 2

    return max(medians(3, *(partial(seconds, partial(refuse, words)) for words in commands)))
