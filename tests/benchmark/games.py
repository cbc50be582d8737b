"""The games that are measured, and the release that they are measured against."""

import io
import itertools
import subprocess
import sys
import sysconfig
import tarfile
import venv
from pathlib import Path

from tests.support import saved
from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.games import GAMES
from turnsheet.xlsx.build import create

RELEASE = "b5257f2"
RULES = GAMES["pls"]
TURNS = 14  # to 15 Jan
_JANUARY_15 = f"""game = turnsheet.new("pls", sys.argv[1], seed=1)
for _ in range({TURNS}):
    game.next()"""
_TWO_SIDES = f"""game = turnsheet.Game(shutil.copy({str(saved.FOLDER / "format-2" / "two-sides.xlsm")!r}, sys.argv[1]))
game.play("cancel", formation="5 SS Pz Div")"""
# With no activation and no replacements left over, Next Turn asks nothing.
_POOLS = """game.play("pool", pool="air", points=99)
for pool in ("AV", "Non-AV"):
    for player in {players}:
        game.play("pool", pool=pool, points=0, player=player)"""
SMALL = {"15 Jan": (_JANUARY_15, ["Axis"]), "two-sides.xlsm": (_TWO_SIDES, ["Axis", "Soviet"])}
ATTACKER, THEIR_FORMATION, TARGETS = "I/4 Inf Bn", "7 Mech Corps", ("60 Motor Bde", "62 Motor Bde")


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


def small(name, python, path):
    """One of the SMALL games with air points to spend, as that Python's Turnsheet makes it."""
    making, players = SMALL[name]
    code = f"import shutil, sys, turnsheet\n{making}\n{_POOLS.format(players=players)}"
    subprocess.run([python, "-P", "-c", code, path], check=True)
    return path


def in_a_fight(two_sides, python, path):
    """The next turn, as 6 Pz Div is about to attack. The counters' values are made up."""
    code = f"""import shutil, sys, turnsheet
game = turnsheet.Game(shutil.copy({str(two_sides)!r}, sys.argv[1]))
game.play("next")
for unit in {(ATTACKER, *TARGETS)}:
    game.play("rate", unit=unit, ar=3)
game.play("first", player="Axis")
game.play("snafu", formation="6 Pz Div", activate=True, dice=dict(snafu=12))"""
    subprocess.run([python, "-P", "-c", code, path], check=True)
    return path


def long(path, rows, units):
    """The game on 15 Jan with this many units, and losses spread over its turns until the log has this many rows."""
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
    for pool, points in {"air": 99, "AV": 0, "Non-AV": 0}.items():
        click("pool", pool=pool, points=points)
    create(path, RULES, session.log.extended(clicks))
    return path


def released_long(python, path, rows, units):
    """The same, as the release's own benchmark makes it."""
    code = f"import pathlib, tests.benchmark.games as it; it.long(pathlib.Path({str(path)!r}), {rows}, {units})"
    subprocess.run([python, "-c", code], cwd=python.parents[2] / "source", check=True)
    return path
