"""The games that are measured, and the release that they are measured against."""

import io
import itertools
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.games import GAMES
from turnsheet.xlsx.build import create

RELEASE = "a3d410a"
RULES = GAMES["pls"]
TURNS = 14  # to 15 Jan
_PLAIN = f"""import sys, turnsheet
game = turnsheet.new("pls", sys.argv[1], seed=1)
for _ in range({TURNS}):
    game.next()
game.play("pool", pool="air", points=99)"""


def released_python(folder):
    """A Python that has the release's Turnsheet, and all else as this one has it."""
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=Path(__file__).parents[2], check=True, capture_output=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as source:
        source.extractall(folder / "source", filter="data")
    venv.create(folder / "venv")
    packages = next((folder / "venv").glob("lib/*/site-packages"))
    (packages / "release.pth").write_text(f"{folder / 'source' / 'addin'}\n{sysconfig.get_path('purelib')}\n")
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "source" / "addin"], check=True)
    return folder / "venv" / "bin" / "python"


def plain(python, path):
    """Panzers Last Stand on 15 Jan with air points to spend, as that Python's Turnsheet makes it."""
    subprocess.run([python, "-P", "-c", _PLAIN, path], check=True)
    return path


def long(path, rows, units):
    """The same with this many units, and with losses spread over its turns until it has this many log rows."""
    session = in_memory().session()
    state, charts, dice, clicks = session.scene.state, session.scene.charts, Dice(1), []

    def click(move, **args):
        nonlocal state
        made = RULES.decide(state, charts, Command(move, args), dice)
        state = made.state
        clicks.append(made.events)

    own = [f"{number} Own Inf Bn" for number in range(units - len(charts.units))]
    for number, name in enumerate(own):
        click("add", name=name, formation=f"{number // 10} Own Div")
    losses, written = itertools.cycle(own), len(session.log.rows) + len(own)
    for turn in range(1, TURNS + 1):
        click("next")
        written += len(clicks[-1])
        while written < rows * turn // TURNS:
            click("lose", unit=next(losses))
            written += 1
    click("pool", pool="air", points=99)
    create(path, RULES, session.log.extended(clicks))
    return path
